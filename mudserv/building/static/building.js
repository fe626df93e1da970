// Every page loads this much. The rest is fetched only for staff.

/** @import { Api } from "./types.js" */

/** @param {Api} api */
export default function install(api) {
  /** @type {Promise<import("./studio.js").Studio> | undefined} */
  let studio;
  const load = () => {
    studio ??= import("./studio.js").then(({ Studio }) => new Studio(api));
    return studio;
  };
  api.connection.define("form", (fields) => {
    const news = JSON.parse(fields.unpackVeryLongString());
    load().then((loaded) => loaded.receive(news));
  });
  api.connection.on("status", ({ name, role }) => {
    if (studio || role !== "player") load().then((loaded) => loaded.admit(name, role !== "player"));
  });
}
