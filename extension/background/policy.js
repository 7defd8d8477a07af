// Where recording happens. It is stored, so it holds while the daemon is away.

import { daemonPort } from "./connection.js";
import { Setting } from "./database.js";
import { blockingRules, hostOf, judge, rulesFor, withChange } from "./sites.js";
import { Signal } from "./tasks.js";

/** @type {Protocol.Policy} */
export const NOWHERE = {
  version: "",
  everywhere: false,
  search_words: false,
  allowed: [],
  off: [],
  blocked: [],
  patterns: {},
  denied: [],
};

/** `told` came from the daemon, which has yet to hear of `changes`. */
const rules = new Setting("rules", { told: NOWHERE, changes: /** @type {Protocol.SiteChange[]} */ ([]) });
/** When the pause began, or 0. */
const pause = new Setting("pause", 0);

export const policyChanged = new Signal();

export async function currentPolicy() {
  const { told, changes } = await rules.get();
  // What was stored before an update may lack a newer member.
  const policy = { ...NOWHERE, ...told };
  return policy.denied?.includes("sites") ? policy : changes.reduce(withChange, policy);
}

export const unsentChanges = async () => (await rules.get()).changes;

export const pausedSince = () => pause.get();

/** @param {string} address */
export const verdictOn = async (address) => judge(await currentPolicy(), address, await daemonPort());

/** @param {string} address */
export async function isRecorded(address) {
  return !(await pausedSince()) && ["allowed", "everywhere", "template"].includes(await verdictOn(address));
}

/**
 * @param {Protocol.Policy} told
 * @param {number} changesHeard How many of the unsent changes the daemon has now answered.
 */
export async function learnPolicy(told, changesHeard = 0) {
  if (!changesHeard && JSON.stringify(told) === JSON.stringify((await rules.get()).told)) return;
  await rules.update(({ changes }) => ({ told, changes: changes.slice(changesHeard) }));
  policyChanged.emit();
}

/** @param {boolean} paused */
export async function setPaused(paused) {
  await pause.update((since) => (paused ? since || Date.now() : 0));
  policyChanged.emit();
}

/**
 * Makes a choice for a site, and withdraws the earlier choices for its host that would overrule it.
 * @param {Protocol.SiteChange} choice
 */
export async function chooseForSite({ site, state }) {
  const policy = await currentPolicy();
  const overruling = [
    ...(state === "block" ? [] : blockingRules(policy, site)),
    ...(state === "automatic" ? rulesFor([...policy.allowed, ...policy.off], site) : []),
  ].filter((rule) => rule !== site && hostOf(rule) === hostOf(site));
  /** @type {Protocol.SiteChange[]} */
  const withdrawals = overruling.map((rule) => ({ site: rule, state: "automatic" }));
  await rules.update(({ told, changes }) => ({ told, changes: [...changes, ...withdrawals, { site, state }] }));
  policyChanged.emit();
}
