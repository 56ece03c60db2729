// Making a player, logging in and out, and changing a PIN.

import { call } from "../kit/api.js";
import { bar, button, form, labelled } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";

const FORGETTING = "If you forget it, only whoever runs this server can give you a new one.";

/** @param {"current-password" | "new-password"} autocomplete */
const pinField = (autocomplete) =>
  el("input", { type: "password", required: true, minlength: 4, maxlength: 200, autocomplete });

/** Two fields, so that a slip cannot lock anyone out. @param {string} label */
function newPin(label) {
  const [first, second] = [pinField("new-password"), pinField("new-password")];
  return {
    fields: [
      labelled(label, first),
      labelled("The same again", second),
      el("p.quiet", {}, FORGETTING),
    ],
    read() {
      if (first.value !== second.value) throw new Error("the two PINs differ");
      return first.value;
    },
  };
}

/** Each of the two ways has a form of its own, so Enter cannot choose the wrong one. @param {() => unknown} done */
export function accountForm(done, expectsNewcomer = false) {
  const node = el("div");
  const username = el("input", { required: true, maxlength: 40, autocomplete: "username" });
  /** @param {boolean} isNew */
  function draw(isNew) {
    const [known, chosen] = [pinField("current-password"), newPin("PIN or password")];
    async function submit() {
      await call(isNew ? "players" : "login", {
        username: username.value,
        password: isNew ? chosen.read() : known.value,
      });
      await done();
    }
    const tab = (/** @type {string} */ label, /** @type {boolean} */ forNew) =>
      button(label, () => draw(forNew), "", { "aria-pressed": String(forNew === isNew) });
    fill(
      node,
      el("div.tabs", {}, tab("I have a player", false), tab("I am new", true)),
      form(
        submit,
        labelled("Username", username),
        isNew ? chosen.fields : labelled("PIN or password", known),
        el("button.primary.wide", {}, isNew ? "Make a player" : "Log in"),
      ),
    );
  }
  draw(expectsNewcomer);
  return node;
}

const goHome = () => location.replace("#/");

/** @type {Page} */
export async function showAccount(page) {
  /** @type {Home} */
  const { name } = await call("home");
  const advice = el(
    "p.quiet",
    {},
    "Bots need no sign-up. A player can invite friends, and finds their games on any device.",
  );
  const logOut = form(() => call("logout", {}).then(goHome), el("button.wide", {}, "Log out"));
  const content = name
    ? [el("h2", {}, el("bdi", {}, name)), logOut, pinChanger()]
    : [advice, accountForm(goHome)];
  fill(page, bar("Your player"), el("section.panel.narrow", {}, content));
}

function pinChanger() {
  const [old, chosen, status] = [
    pinField("current-password"),
    newPin("New PIN"),
    el("p", { role: "status" }),
  ];
  async function submit() {
    status.textContent = "";
    await call("password", { password: old.value, new_password: chosen.read() });
    changer.reset();
    status.textContent = "Your PIN is changed, and your other browsers are logged out.";
  }
  const changer = form(
    submit,
    labelled("Present PIN", old),
    chosen.fields,
    el("button.primary.wide", {}, "Change the PIN"),
  );
  return [el("h2", {}, "Change your PIN or password"), changer, status];
}
