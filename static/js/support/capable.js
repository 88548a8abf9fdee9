// Every page's scripts import this first. On an older browser it stops them all, and the plain forms are left to work.

const capable = "submitter" in (window.SubmitEvent?.prototype ?? {}) && CSS.supports("selector(:is(a, b))");

if (!capable) throw new Error("This browser is too old for the app's scripts, so its pages work as plain forms.");
