// Making a player, and logging in.

import { call } from "./api.js";
import { el, form, labelled } from "./dom.js";

// Enter presses the first button, which makes a player if a newcomer is the likelier visitor.
export function accountForm(done, expectsNewcomer = false) {
  const username = el("input", { required: true, maxlength: 40, autocomplete: "username" });
  const password = el("input", {
    type: "password",
    required: true,
    minlength: 4,
    maxlength: 200,
    autocomplete: "current-password",
  });
  async function submit(path) {
    await call(path, { username: username.value, password: password.value });
    await done();
  }
  const logIn = el("button", { value: "login" }, "Log in");
  const signUp = el("button", { value: "players" }, "Make a player");
  return form(
    submit,
    labelled("Username", username),
    labelled("PIN or password", password),
    el("div.row", {}, expectsNewcomer ? [signUp, logIn] : [logIn, signUp]),
  );
}
