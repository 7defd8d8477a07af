// All that is kept of a page that is not recorded: its site and, on a search engine, the words searched for.

import { hostOf, siteOf } from "./sites.js";

/** @type {Protocol.MAX_LABEL_LENGTH} */
const MAX_LABEL_LENGTH = 300;

/** @param {string} name */
const inAnyCountry = (name) => new RegExp(`^${name}\\.(com|[a-z]{2}|com?\\.[a-z]{2})$`);

/**
 * Each engine's hosts and the parameter for the words. Hosts are exact, since `mail.google.com` also takes a `q`.
 * @type {[RegExp, string][]}
 */
const ENGINES = [
  [inAnyCountry("(scholar\\.)?google"), "q"],
  [/^((html|lite|start|noai)\.)?duckduckgo\.com$/, "q"],
  [/^((cn\.)?bing\.com|ecosia\.org|search\.brave\.com|kagi\.com|qwant\.com|mojeek\.com|search\.seznam\.cz)$/, "q"],
  [inAnyCountry("([a-z]{2}\\.)?search\\.yahoo"), "p"],
  [inAnyCountry("(yandex|ya)"), "text"],
  [/^(m\.)?baidu\.com$/, "wd"],
  [/^(startpage\.com|search\.naver\.com|sogou\.com)$/, "query"],
];

/**
 * @param {string} address
 * @param {boolean} searchWords
 * @returns {Source | undefined}
 */
export function sourceAt(address, searchWords) {
  const site = siteOf(address);
  if (!site) return undefined;
  const parameter = searchWords && ENGINES.find(([hosts]) => hosts.test(hostOf(site)))?.[1];
  const words = (parameter && new URL(address).searchParams.get(parameter)?.trim()) || "";
  // An engine's redirect page holds the chosen result's address in the same parameter.
  return { site, search: siteOf(words) ? "" : words.slice(0, MAX_LABEL_LENGTH) };
}
