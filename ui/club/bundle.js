// Made by `npm run bundle`.
"use strict";(()=>{var{calls:n,features:t,keepAwake:i,play:a}=window.ginRummy;t.push(()=>location.pathname.includes("/event/")&&i(!0));n.ring=()=>a("turn");n.endOfDay=e=>new Date(`${e}T23:59:59`).getTime()/1e3;document.addEventListener("click",({target:e})=>{e instanceof Element&&e.closest("[data-print-it]")&&print()});})();
