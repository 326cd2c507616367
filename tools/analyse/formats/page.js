'use strict';
(() => {
  const byId = (id) => document.getElementById(id);
  const all = (selector, within = byId('view')) => [...within.querySelectorAll(selector)];
  const entries = [byId('view'), ...all('template.entry', document).map((entry) => entry.content)].map(
    (holder) => holder.firstElementChild,
  );
  const index = entries.length > 1 ? makeIndex() : null;
  let entry = null; // the one in view; null for the index
  let shapes = [];
  let steps = [];
  let turns = [];
  let current = -1;
  let visited = null; // the button of the turn in a line that the board shows

  const faults = () => turns.flatMap((turn, step) => (turn?.className ? [step] : []));
  const inGame = {
    ArrowLeft: () => Math.max(current - 1, 0),
    ArrowRight: () => Math.min(current + 1, steps.length - 1),
    Home: () => 0,
    End: () => steps.length - 1,
    n: () => faults().find((step) => step > current) ?? faults()[0] ?? current,
    p: () => faults().filter((step) => step < current).pop() ?? faults().pop() ?? current,
  };
  // Null leaves the line.
  const inLine = {
    ArrowLeft: (line) => line[line.indexOf(visited) - 1] ?? null,
    ArrowRight: (line) => line[line.indexOf(visited) + 1] ?? visited,
    Home: (line) => line[0],
    End: (line) => line[line.length - 1],
    Escape: () => null,
  };
  const lineTarget = (key) => inLine[key](all('button', visited.parentElement));

  // Entries are written without regard to each other, so the index is put together here.
  function makeIndex() {
    const front = byId('front').content.firstElementChild;
    const one = (selector) => front.querySelector(selector);
    const [totals, rows] = all('tbody', front);
    const players = new Map();
    entries.forEach((article, place) => {
      const row = article.querySelector('template.row').content.firstElementChild;
      for (const link of all('a', row)) link.href = link.getAttribute('href').replace('#', `#${place + 1}/`);
      rows.append(row);
      for (const player of all('[data-totals]', article)) {
        const name = player.firstElementChild.textContent;
        const before = players.get(name) ?? [];
        const counts = player.dataset.totals.split(' ').map(Number);
        players.set(name, counts.map((count, column) => count + (before[column] ?? 0)));
      }
    });
    for (const name of [...players.keys()].sort()) {
      const row = totals.appendChild(document.createElement('tr'));
      row.appendChild(document.createElement('th')).textContent = name;
      for (const count of players.get(name)) row.insertCell().textContent = count;
    }
    const counted = (kind) => {
      const count = entries.filter((article) => article.classList.contains(kind)).length;
      return count === 0 ? [] : `${count} ${kind}${count > 1 ? 's' : ''}`;
    };
    one('h1').textContent = ['game', 'position'].flatMap(counted).join(' and ');
    const exact = entries.every((article) => article.dataset.exact === 'true');
    one('footer').append(exact ? 'All are exact.' : 'Some are estimates by search.');
    if (players.size === 0) for (const part of [one('#totals').parentElement, one('footer')]) part.remove();
    return front;
  }

  function draw(source, label, moving) {
    byId('scene').classList.toggle('stepping', moving);
    byId('scene').replaceChildren(...source.dataset.scene.split(' ').map((number) => shapes[number].cloneNode(true)));
    byId('board').setAttribute('aria-label', label);
    entry.classList.toggle('in-line', visited !== null);
    for (const button of all('#controls button')) {
      const key = button.dataset.key;
      const stays = visited && key in inLine ? lineTarget(key) === visited : inGame[key]?.() === current;
      button.setAttribute('aria-disabled', stays);
    }
  }

  function visit(button) {
    if (button === visited) return;
    visited?.removeAttribute('aria-current');
    button?.setAttribute('aria-current', 'step');
    visited = button;
    if (button) draw(button, `The board after ${button.textContent}`, true);
    else draw(steps[current], steps[current].dataset.label, false);
  }

  function show(wanted) {
    const step = Math.min(Math.max(wanted, 0), steps.length - 1);
    if (step === current) return visit(null);
    const [card, choices] = steps[step].content.cloneNode(true).children;
    byId('card').replaceChildren(...card.children);
    byId('card').scrollTop = 0;
    byId('choices').replaceChildren(...choices.children);
    for (const turn of all('#moves [aria-current]')) turn.removeAttribute('aria-current');
    turns[step]?.setAttribute('aria-current', 'step');
    const moving = step === current + 1;
    current = step;
    visited = null;
    draw(steps[step], steps[step].dataset.label, moving);
    if (steps.length === 1) return;

    byId('cursor').style.left = `${(100 * step) / (steps.length - 1)}%`;
    // Not scrollIntoView, which would also scroll the board out of a small screen.
    byId('moves').scrollTop = step === 0 ? 0 : turns[step].offsetTop - byId('moves').clientHeight / 2 + 16;
  }

  function go(step) {
    show(step);
    try {
      history.replaceState(null, '', index ? `#${entries.indexOf(entry) + 1}/${current}` : `#${current}`);
    } catch {
      // A sandboxed frame has no address to keep up to date.
    }
  }

  // "#12" is a step of the first entry, "#3/12" one of the third, and "#" the index.
  function open(hash) {
    const numbers = hash.slice(1).split('/').map((text) => parseInt(text, 10) || 0);
    const step = numbers.pop();
    const wanted = index && hash.length < 2 ? null : (entries[numbers[0] - 1] ?? entries[0]);
    if (!wanted || wanted !== entry) {
      entry = wanted;
      byId('view').replaceChildren(entry ?? index);
      document.title = `${all('h1')[0].firstChild.textContent} · Merel`;
      scrollTo(0, 0);
      if (!entry) return;
      byId('up').hidden = !index;
      shapes = [...all('template.shapes')[0].content.firstElementChild.children];
      steps = all('template[data-scene]');
      turns = [null, ...all('#moves a')];
      current = -1;
    }
    show(step);
  }

  function press(key) {
    if (key === 'l') {
      const lines = all('.line');
      visit(lines[lines.indexOf(visited?.parentElement) + 1]?.querySelector('button') ?? null);
    } else if (visited && key in inLine) {
      visit(lineTarget(key));
    } else if (key in inGame) {
      go(inGame[key]());
    } else {
      return false;
    }
    return true;
  }

  addEventListener('keydown', (event) => {
    if (!entry || event.altKey || event.ctrlKey || event.metaKey) return;
    if (press(event.key.length === 1 ? event.key.toLowerCase() : event.key)) event.preventDefault();
  });

  addEventListener('click', (event) => {
    const control = event.target.closest('a, button, #graph');
    // Links to and from the index are left to the browser, so that its Back button works.
    if (!control || !entry || control.id === 'up') return;
    event.preventDefault();
    if (control.id === 'graph') {
      const box = control.getBoundingClientRect();
      go(Math.round(((steps.length - 1) * (event.clientX - box.left)) / box.width));
    } else if (control.dataset.scene) {
      visit(control);
    } else if (control.dataset.key) {
      press(control.dataset.key);
    } else {
      go(Number(control.hash.slice(1)));
    }
    // On a phone the list and the graph lie below the board.
    if (byId('board').getBoundingClientRect().top < 0) scrollTo(0, 0);
  });

  addEventListener('change', (event) => entry.classList.toggle('unmarked', !event.target.checked));
  addEventListener('hashchange', () => open(location.hash));
  open(location.hash);
})();
