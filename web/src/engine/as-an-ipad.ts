// WebAssembly's garbage collection crashes iOS and iPadOS 18 (WebKit's bug 293113), so Pyodide does without it there.
// It tells an iPad by a platform and touch points that only a page has, and not a worker. So every device passes for an
// iPad here: that is as fast, and the tests then run what an iPad runs.
Object.defineProperties(navigator, { platform: { value: "MacIntel" }, maxTouchPoints: { value: 5 } });
