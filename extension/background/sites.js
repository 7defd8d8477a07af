// Which addresses a policy records. The rules are those of daemon/pagetrail/sites.py.

const DEFAULT_PORTS = ["80", "443"];

/**
 * The site of a web page's address, or "" for any other address.
 * @param {string | undefined} address
 */
export function siteOf(address) {
  const url = URL.parse(address ?? "");
  if (url?.protocol !== "http:" && url?.protocol !== "https:") return "";
  const host = url.hostname.replace(/\.$/, "").replace(/^www\./, "");
  return url.port ? `${host}:${url.port}` : host;
}

/** @param {string} site */
export const hostOf = (site) => site.replace(/:\d+$/, "");

/**
 * Whether the site that a user named takes in another. Without a port, it takes in any.
 * @param {string} rule
 * @param {string} site
 * @param {{subdomains: boolean}} reach
 */
export function covers(rule, site, { subdomains }) {
  const [ruleHost, host] = [hostOf(rule), hostOf(site)];
  const [rulePort, port] = [rule.slice(ruleHost.length + 1), site.slice(host.length + 1)];
  const samePort = !rulePort || (port ? rulePort === port : DEFAULT_PORTS.includes(rulePort));
  return samePort && (host === ruleHost || (subdomains && host.endsWith(`.${ruleHost}`)));
}

/**
 * @param {Protocol.Policy} policy
 * @param {string} site
 */
export const blockingRules = (policy, site) =>
  policy.blocked.filter((rule) => covers(rule, site, { subdomains: true }));

/**
 * Those of a policy's `allowed` or `off` that speak of the site.
 * @param {string[]} rules
 * @param {string} site
 */
export const rulesFor = (rules, site) => rules.filter((rule) => covers(rule, site, { subdomains: false }));

/**
 * @param {Protocol.Policy} policy
 * @param {string} site
 */
export const isBlocked = (policy, site) => blockingRules(policy, site).length > 0;

/**
 * @param {Protocol.Policy} policy
 * @param {string} site
 */
export const patternsFor = ({ patterns }, site) =>
  Object.hasOwn(patterns, hostOf(site)) ? patterns[hostOf(site)] : [];

/**
 * @param {Protocol.Policy} policy
 * @param {string} address
 */
function matchesTemplate(policy, address) {
  return patternsFor(policy, siteOf(address)).some((source) => {
    try {
      return new RegExp(`^(?:${source})$`).test(address);
    } catch {
      // A pattern that only the daemon can read switches nothing on.
      return false;
    }
  });
}

/**
 * @param {Protocol.Policy} policy
 * @param {string} address
 * @param {number} daemonPort
 * @returns {Verdict}
 */
export function judge(policy, address, daemonPort) {
  const site = siteOf(address);
  if (!site) return "not-web";
  if (["127.0.0.1", "localhost", "[::1]"].some((host) => site === `${host}:${daemonPort}`)) return "dashboard";
  if (isBlocked(policy, site)) return "blocked";
  // A choice for this very port overrules one for the whole host.
  if (policy.allowed.includes(site)) return "allowed";
  if (rulesFor(policy.off, site).length) return "off";
  if (rulesFor(policy.allowed, site).length) return "allowed";
  if (policy.everywhere) return "everywhere";
  if (matchesTemplate(policy, address)) return "template";
  return patternsFor(policy, site).length ? "elsewhere" : "unchosen";
}

/**
 * The policy as it will be once the daemon has heard of `change`.
 * @param {Protocol.Policy} policy
 * @param {Protocol.SiteChange} change
 * @returns {Protocol.Policy}
 */
export function withChange(policy, { site, state }) {
  /** @type {(sites: string[], listed: boolean) => string[]} */
  const edit = (sites, listed) => [...sites.filter((other) => other !== site), ...(listed ? [site] : [])];
  return {
    ...policy,
    allowed: edit(policy.allowed, state === "allow"),
    off: edit(policy.off, state === "off"),
    blocked: edit(policy.blocked, state === "block"),
  };
}
