// What the game starts with: the link, and what this tab kept over a reload.

import { readString, writeString } from "./c_strings.js";
import { succeeds } from "./storage.js";

const KEPT = `ringout/visit${location.pathname}`;

/**
 * A duplicated tab gets a copy of the session's storage, and must not get the seat with it. So the
 * visit is there only while the page may be about to go.
 */
export function takeKeptVisit() {
  /** @type {Record<string, string>} */
  let kept = {};
  succeeds(() => {
    kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
    sessionStorage.removeItem(KEPT);
  });
  return kept;
}

/**
 * app/page/launch.c names the values.
 * @param {() => ArrayBuffer} memory
 * @param {boolean} hasServer
 */
export function launchImports(memory, hasServer) {
  const kept = takeKeptVisit();
  const code = location.hash.slice(1);
  /** @type {Record<string, string>} */
  const values = {
    ...(kept.link === location.href ? kept : {}),
    server: hasServer ? `${location.host}${code && "/"}${code}` : "",
    "link-name": new URLSearchParams(location.search).get("name") ?? "",
  };
  /** @type {Record<string, string>} */
  const keeping = {};
  // A code that is typed into the address bar reloads the page, and is for another visit.
  let link = location.href;
  return {
    /** Whether the game will have a name, and so will not ask for one. */
    joinsAtOnce: () => Boolean(values["link-name"] || values.token),
    /** @param {number} name @param {number} to @param {number} capacity */
    get(name, to, capacity) {
      writeString(memory(), to, capacity, values[readString(memory(), name)] ?? "");
    },
    /** @param {number} name @param {number} value */
    keep(name, value) {
      keeping[readString(memory(), name)] = readString(memory(), value);
      succeeds(() => sessionStorage.setItem(KEPT, JSON.stringify({ ...keeping, link })));
    },
    /** @param {number} fragment */
    setFragment(fragment) {
      const url = new URL(location.href);
      url.hash = readString(memory(), fragment);
      succeeds(() => history.replaceState(null, "", url));
      link = location.href;
    },
  };
}
