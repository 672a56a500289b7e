"""A table: commands go into the controller and a screen comes out. Only two modules here use NiceGUI."""
