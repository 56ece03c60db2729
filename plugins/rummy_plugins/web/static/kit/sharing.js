// A link for other people, to copy or to scan.

import { button } from "./controls.js";
import { explained } from "./dialogs.js";
import { el } from "./dom.js";

const CAUTION =
  "This link works only on this computer. For friends on your network, start the server " +
  "with --host 0.0.0.0 and open the address that it prints.";

/**
 * @param {string} name What the link is, as in "Invite link".
 * @param {URL} address @param {string} picture The path of its QR code. @param {Child[]} advice
 */
export function drawShared(name, address, picture, ...advice) {
  const field = el("input", {
    readonly: true,
    value: address.href,
    "aria-label": name,
    "data-spot": "invite",
  });
  async function copy() {
    field.select();
    // The clipboard API is missing from a plain http page on a home network.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    copier.textContent = "Copied";
  }
  const copier = button("Copy", () => explained(copy()), "primary");
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(address.hostname);
  const alt = `QR code of the ${name.toLowerCase()}`;
  return [
    el(
      "div.invitation",
      {},
      el("img", { src: picture, alt, width: 148, height: 148 }),
      el("p", {}, advice),
    ),
    el("div.copy", {}, field, copier),
    isLocal && el("p.quiet", {}, CAUTION),
  ];
}
