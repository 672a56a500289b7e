// What clubs add to the page.
import { watchSheets } from "./sheet.js";

const { calls, features, keepAwake, play } = window.ginRummy;

features.push(() => location.pathname.includes("/event/") && keepAwake(true));

calls.ring = () => play("turn");

/** @param {string} date as a date field gives it */
calls.endOfDay = (date) => new Date(`${date}T23:59:59`).getTime() / 1000;

watchSheets();
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-print-it]")) print();
});
