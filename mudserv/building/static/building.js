// Every page loads this much. The rest is fetched only for staff.

/** @import { Api, Form } from "./types.js" */

/** @param {Api} api */
export default function install(api) {
  /** @type {Promise<import("./studio.js").Studio> | undefined} */
  let studio;
  const load = () => {
    studio ??= import("./studio.js").then(({ Studio }) => new Studio(api));
    return studio;
  };
  api.connection.define("form", (fields) => {
    /** @type {Form} */
    const form = JSON.parse(fields.unpackVeryLongString());
    load().then((loaded) => loaded.show(form));
  });
  api.connection.on("status", ({ role }) => {
    if (studio || role !== "player") load().then((loaded) => loaded.allow(role !== "player"));
  });
}
