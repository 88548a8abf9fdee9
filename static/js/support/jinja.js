// Runs the templates that companion/web/support/compiler.py has compiled, with Jinja's meaning for each construct.
// A scope is an object whose prototype is the scope around it.

import { initial, shortName } from "./names.js";
import { capitalised, counted, listed, ordinal, signed } from "./words.js";
import { escaped, html, Markup, say } from "./writing.js";

const templates = new Map();
const imported = new Map();

// A static site's pages lie at different depths, so files are found from this module's own address.
const ASSETS = new URL("../..", import.meta.url).pathname;

const globals = {
  asset: (name) => ASSETS + name,
  picture: (name) => html`<svg class="pic" aria-hidden="true"><use href="${ASSETS}pictures.svg#${name}"/></svg>`,
  // The pad's forms go to no server, so they need no token, key or version.
  hidden_fields: () => "",
  range(...bounds) {
    const [start, stop] = bounds.length > 1 ? bounds : [0, ...bounds];
    return Array.from({ length: stop - start }, (_, at) => start + at);
  },
};

const inside = (scope, names) => Object.assign(Object.create(scope), names);

export function define(name, parent, body, blocks) {
  templates.set(name, { parent, body, blocks });
}

// Returns the template's markup. A child runs before its parent, and its blocks replace the parent's.
// A template that does not exist gives none, as with `ignore missing`.
export function render(name, context = {}) {
  const scope = inside(context.self ? context : globals, { ...context, self: {} });
  let output = "";
  for (let template = templates.get(name); template; template = templates.get(template.parent)) {
    for (const [block, body] of Object.entries(template.blocks))
      scope.self[block] ??= (around = scope) => capture(around, body);
    output = template.body(scope);
  }
  return new Markup(output);
}

// Returns the macros and constants that a template defines at its top level.
export function macrosOf(name) {
  if (!imported.has(name)) {
    const scope = inside(globals);
    templates.get(name).body(scope);
    imported.set(name, scope);
  }
  return imported.get(name);
}

export function importNames(scope, template, names) {
  for (const name of names) scope[name] = macrosOf(template)[name];
}

export const capture = (scope, body) => new Markup(body(inside(scope)));

// A call's keyword arguments, which come last.
export class Keywords {
  constructor(values) {
    this.values = values;
  }
}

export function macro(outer, parameters, defaults, body) {
  return (...given) => {
    const keywords = given[given.length - 1] instanceof Keywords ? given.pop().values : {};
    const scope = inside(outer, { caller: keywords.caller });
    parameters.forEach((name, at) => {
      if (at < given.length) scope[name] = given[at];
      else scope[name] = name in keywords ? keywords[name] : defaults[name]?.(scope);
    });
    return new Markup(body(scope));
  };
}

export function loop(outer, items, { assign, body, keep = () => true, otherwise = () => "" }) {
  const scopes = filters.list(items).map((each) => {
    const scope = inside(outer);
    assign(scope, each);
    return scope;
  });
  const kept = scopes.filter(keep);
  const { length } = kept;
  const outputs = kept.map((scope, at) => {
    scope.loop = { index0: at, index: at + 1, first: at === 0, last: at === length - 1, length };
    return body(scope);
  });
  return length ? outputs.join("") : otherwise(inside(outer));
}

// Escapes anything that is not markup. As in Jinja, what is undefined prints as nothing.
export function text(value) {
  if (value instanceof Markup) return value.outerHTML;
  return value === undefined ? "" : escaped(value);
}

// As in Python, an empty list or dict is false.
export function truthy(value) {
  if (value instanceof Markup) return value.outerHTML !== "";
  return value && typeof value === "object" ? Object.keys(value).length > 0 : Boolean(value);
}

export const and = (left, right) => (truthy(left) ? right() : left);
export const or = (left, right) => (truthy(left) ? left : right());

// Python's operators also work on lists and text, where JavaScript's would silently give something else.
export function number(value) {
  if (typeof value !== "number") throw new TypeError(`A shared template needs a number here, not ${value}`);
  return value;
}

export function item(container, key) {
  if (Array.isArray(container) && key < 0) return container[container.length + key];
  return Object.prototype.hasOwnProperty.call(container ?? {}, key) ? container[key] : undefined;
}

const comparable = (value) => JSON.stringify(value instanceof Markup ? value.outerHTML : value);

export const tests = {
  none: (value) => value === null,
  eq: (value, other) => value === other || comparable(value) === comparable(other),
  in: (value, container) => filters.list(container).includes(value),
};

function passes(value, test, other) {
  return test ? tests[test](value, other) : truthy(value);
}

export const filters = {
  list: (items = []) => (Array.isArray(items) ? items : Object.keys(items)),
  items: (dict) => Object.entries(dict ?? {}),
  length: (items) => (items?.outerHTML ?? (typeof items === "string" ? items : filters.list(items))).length,
  first: (items) => items[0],
  last: (items) => items[items.length - 1],
  unique: (items) => [...new Set(items)],
  string: (value) => (value instanceof Markup ? value : String(value)),
  map: (items, keywords) => items.map((each) => each?.[keywords.values.attribute]),
  select: (items, ...test) => items.filter((each) => passes(each, ...test)),
  selectattr: (items, name, ...test) => items.filter((each) => passes(each?.[name], ...test)),
  rejectattr: (items, name, ...test) => items.filter((each) => !passes(each?.[name], ...test)),
  batch: (items, size) =>
    globals.range(Math.ceil(items.length / size)).map((at) => items.slice(at * size, (at + 1) * size)),

  join(items, separator = "") {
    if (![separator, ...items].some((each) => each instanceof Markup)) return items.join(separator);
    return new Markup(items.map(text).join(text(separator)));
  },

  // The rest are the app's own, as in companion/web/support/markup.py.
  capitalised,
  counted,
  initial,
  listed,
  ordinal,
  say,
  signed,
  short: shortName,
  json: (value) => new Markup(JSON.stringify(value).replace(/</g, "\\u003c")),

  with_query(url, values) {
    const given = Object.entries(values).filter(([, value]) => value !== null && value !== undefined);
    const query = String(new URLSearchParams(given)).replace(/%2C/g, ",").replace(/%3A/g, ":");
    if (!query || url.endsWith("?")) return url + query;
    return `${url}${url.includes("?") ? "&" : "?"}${query}`;
  },
};
