// Making a player, and logging in.

import { call } from "./api.js";
import { el, form, labelled } from "./dom.js";

export function accountForm(done) {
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
  return form(
    submit,
    labelled("Username", username),
    labelled("PIN or password", password),
    el(
      "div.row",
      {},
      el("button", { value: "login" }, "Log in"),
      el("button", { value: "players" }, "Make a player"),
    ),
  );
}
