'use strict';
(() => {
  const byId = (id) => document.getElementById(id);
  const steps = document.querySelectorAll('template');
  const last = steps.length - 1;
  const turns = [null, ...document.querySelectorAll('#moves a')];
  const faults = turns.flatMap((turn, step) => (turn?.className ? [step] : []));
  let current = -1;

  const targets = {
    ArrowLeft: () => Math.max(current - 1, 0),
    ArrowRight: () => Math.min(current + 1, last),
    Home: () => 0,
    End: () => last,
    n: () => faults.find((step) => step > current) ?? faults[0] ?? current,
    p: () => faults.filter((step) => step < current).pop() ?? faults[faults.length - 1] ?? current,
  };

  function show(step) {
    if (step === current) return;
    const [scene, card] = steps[step].content.cloneNode(true).children;
    byId('scene').classList.toggle('stepping', step === current + 1);
    byId('scene').replaceChildren(...scene.children);
    byId('card').replaceChildren(...card.children);
    byId('board').setAttribute('aria-label', steps[step].dataset.label);
    turns[current]?.removeAttribute('aria-current');
    turns[step]?.setAttribute('aria-current', 'step');
    current = step;
    if (last === 0) return;

    byId('cursor').style.left = `${(100 * step) / last}%`;
    // Not scrollIntoView, which would also scroll the board out of a small screen.
    byId('moves').scrollTop = step === 0 ? 0 : turns[step].offsetTop - byId('moves').clientHeight / 2 + 16;
    for (const button of document.querySelectorAll('button')) {
      button.setAttribute('aria-disabled', targets[button.dataset.key]() === step);
    }
  }

  function go(step) {
    show(step);
    try {
      history.replaceState(null, '', `#${step}`);
    } catch {
      // A sandboxed frame has no address to keep up to date.
    }
  }

  const stepOf = (hash) => Math.min(Math.max(parseInt(hash.slice(1), 10) || 0, 0), last);

  addEventListener('keydown', (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.altKey || event.ctrlKey || event.metaKey || !(key in targets)) return;
    event.preventDefault();
    go(targets[key]());
  });

  addEventListener('click', (event) => {
    const control = event.target.closest('a, button, #graph');
    if (!control) return;
    event.preventDefault();
    if (control.id === 'graph') {
      const box = control.getBoundingClientRect();
      go(stepOf(`#${Math.round((last * (event.clientX - box.left)) / box.width)}`));
    } else {
      go(control.dataset.key ? targets[control.dataset.key]() : stepOf(control.hash));
    }
  });

  addEventListener('hashchange', () => show(stepOf(location.hash)));
  show(stepOf(location.hash));
})();
