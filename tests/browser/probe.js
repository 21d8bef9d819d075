// Counts what the page draws, and notes what it asks its worker. It runs before the page's own scripts.
(() => {
  const probe = { draws: 0, frames: 0, animated: 0, waiting: new Set() };
  window.probe = probe;

  window.posted = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    window.posted.push(message);
    postMessage.call(this, message);
  };

  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(gl)) {
    if (!/^draw(Range)?(Arrays|Elements)/.test(name)) continue;
    const draw = gl[name];
    gl[name] = function (...values) {
      probe.draws += 1;
      return draw.apply(this, values);
    };
  }

  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  let asked = 0;
  window.requestAnimationFrame = (callback) => {
    const id = request((now) => {
      const before = { draws: probe.draws, asked };
      probe.waiting.delete(id);
      probe.frames += 1;
      callback(now);
      // A frame that draws and asks for the next is part of an animation, however slow the machine.
      if (probe.draws > before.draws && asked > before.asked) probe.animated += 1;
    });
    asked += 1;
    probe.waiting.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    probe.waiting.delete(id);
    cancel(id);
  };
})();
