// Renders templates with the modules in `folder`, which holds the app's files as it serves them.

import { readFileSync } from "node:fs";

const { folder, modules, renderings } = JSON.parse(readFileSync(0, "utf8"));
const { render } = await import(`${folder}/js/support/jinja.js`);
for (const name of modules) await import(`${folder}/${name}`);

console.log(JSON.stringify(renderings.map(([name, context]) => render(name, context).outerHTML)));
