// Makes requests to the app, and reads the fields that a form sends.

// A sleeping laptop does not refuse a connection. It just never answers.
const TIMEOUT_MS = 8000;

// Returns the `response`, its `body` and the app's `release`, or null if the app did not answer.
// A response that names no release came from a proxy or a sign-in page, and counts as no answer.
// The options are those of `fetch`, with `timeoutMs` (null for no limit) and `bodyAs` ("text", "json" or "blob").
export async function request(url, { timeoutMs = TIMEOUT_MS, bodyAs = "text", ...options } = {}) {
  try {
    const signal = timeoutMs ? AbortSignal.timeout?.(timeoutMs) : undefined;
    const response = await fetch(url, { ...options, signal });
    const body = await response[bodyAs]();
    const release = response.headers.get("Companion-Release");
    return release ? { response, body, release } : null;
  } catch {
    return null;
  }
}

// Returns the form's fields as URLSearchParams, with the name and value of the button that submitted it.
export function formFields(form, submitter) {
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  return fields;
}
