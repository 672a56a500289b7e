@echo off
rem Starts the game on Windows, setting it up first if need be. Takes the same arguments as gin-rummy.
setlocal
set "python="
set "root=%~dp0.."
set "venv=%root%\.venv"
set "own=%venv%\Scripts\python.exe"

"%own%" -m pip --version >nul 2>&1
if %errorlevel% neq 0 call :environment
if %errorlevel% neq 0 goto failed

"%own%" -c "import filecmp, sys; sys.exit(not all(filecmp.cmp(f'{sys.prefix}/{name}', f'{sys.prefix}/../{name}', False) for name in ('pyproject.toml', 'constraints.txt')))" 2>nul
if %errorlevel% neq 0 call :install
if %errorlevel% neq 0 goto failed

"%own%" "%root%\app.py" %*
if %errorlevel% neq 0 goto failed
exit /b 0

:failed
rem After a double click the window would close before anyone could read it.
if "%~1"=="" pause
exit /b 1

:environment
call :find
if not defined python (
    echo Gin Rummy needs Python 3.11 or newer. Installing it for this user.
    winget install --exact --id Python.Python.3.13 --scope user --source winget
    call :find
)
if not defined python (
    echo No Python was found. Install it from python.org, and run this again.
    exit /b 1
)
call "%python%" -m venv --clear "%venv%"
exit /b %errorlevel%

:find
for %%p in (py python "%LocalAppData%\Programs\Python\Python313\python.exe") do if not defined python call :try %%p
exit /b 0

:try
call "%~1" -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if %errorlevel% equ 0 set "python=%~1"
exit /b 0

:install
echo Installing into .venv; this takes a few minutes, once.
"%own%" -m pip install --quiet --disable-pip-version-check --constraint "%root%\constraints.txt" --editable "%root%"
if %errorlevel% neq 0 exit /b 1
copy /y "%root%\pyproject.toml" "%venv%" >nul
copy /y "%root%\constraints.txt" "%venv%" >nul
exit /b 0
