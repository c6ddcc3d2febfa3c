// Appended to simcord's app.js, whose `ui`, `state` and functions are therefore in scope.

document.title = "Backgammon demo";

// Opening a thread: from the toolbar, from the message that began it, or by a link to it.

const channelPicker = Object.assign(document.createElement("select"), {
  id: "channel-picker",
  ariaLabel: "Channel",
  onchange: () => openChannel(channelPicker.value),
});
ui.toolbar.prepend(channelPicker);

function openChannel(id) {
  keptInView = NEWEST;
  dispatch("focus", { channel_id: id });
}

function listChannels({ channels, channelId }) {
  if (channelPicker.length !== channels.length) {
    const option = ({ id, name, thread }) => new Option(`${thread ? "↳" : "#"} ${name}`, id);
    channelPicker.replaceChildren(...channels.map(option));
  }
  channelPicker.value = channelId;
}

/** simcord shows a channel's name where it is mentioned, but leaves its ID out of the page. */
function linkChannelMentions({ messages }) {
  for (const element of ui.messageList.querySelectorAll("[data-message-id]")) {
    const text = messages[element.dataset.messageId].content ?? "";
    const ids = [...text.matchAll(/<#(\d+)>/g)].map((found) => found[1]);
    for (const mention of element.querySelectorAll(".message-content .mention")) {
      if (mention.textContent.startsWith("#")) mention.dataset.channelId = ids.shift();
    }
  }
}

ui.messageList.addEventListener("click", (event) => {
  const messageId = event.target.closest("[data-message-id]")?.dataset.messageId;
  const channelId = event.target.closest(".thread-summary")
    ? messageId
    : event.target.dataset.channelId
      ?? event.target.closest("a")?.href.match(/^https:\/\/discord\.com\/channels\/\d+\/(\d+)/)?.[1];
  if (channelId) {
    event.preventDefault();
    openChannel(channelId);
  } else if (event.target.closest(".message-components")) {
    keptInView = messageId;
  }
}, true);

// Scrolling: the message last tapped or posted stays in view, until the reader scrolls away.

const NEWEST = "newest";
const OPENING_MESSAGES = 2; // the leaderboard, which is shown first, and a challenge
let keptInView = NEWEST;
let newestId;

function keepInView() {
  const shown = [...ui.messageList.children].filter((each) => each.offsetHeight);
  const message = keptInView === NEWEST ? shown.at(-1) : shown.find((each) => keptInView && each.dataset.messageId === keptInView);
  // If a turn is taller than the screen, its board and buttons matter more than its first lines.
  const tallTurn = message?.offsetHeight > ui.timeline.clientHeight
    && message.querySelector(".message-components")?.textContent.match(/→|whole play/i);
  message?.scrollIntoView({ block: tallTurn ? "end" : "nearest" });
}

function followNewMessages({ timeline: ids, history }) {
  if (!newestId && ids.length === OPENING_MESSAGES) keptInView = ids[0];
  else if (keptInView && ids.at(-1) !== newestId) keptInView = NEWEST;
  newestId = ids.at(-1);
  if (keptInView && !history.hasAfter) ui.newMessages.hidden = true;
}

for (const scrolling of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  ui.timeline.addEventListener(scrolling, (event) => {
    if (!event.target.closest(".select-list")) keptInView = null;
  }, { passive: true });
}
ui.messageList.addEventListener("keyup", (event) => {
  if (event.key === "Enter") keptInView = event.target.closest("[data-message-id]")?.dataset.messageId;
});
for (const control of [ui.viewer, ui.composerForm, ui.newMessages]) {
  for (const using of ["input", "click"]) control.addEventListener(using, () => { keptInView = NEWEST; });
}
ui.timeline.prepend(ui.historyOlder); // where it takes no room from the board
const resizes = new ResizeObserver(() => requestAnimationFrame(keepInView));
resizes.observe(ui.messageList);
resizes.observe(ui.timeline);

// The hooks into simcord.

const simcord = { renderSnapshot, waitReady, updateActionStatus };

renderSnapshot = (snapshot, ...rest) => {
  snapshot.profile.timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  simcord.renderSnapshot(snapshot, ...rest);
  listChannels(snapshot);
  linkChannelMentions(snapshot);
  followNewMessages(snapshot);
  keepInView();
};

waitReady = async (...args) => {
  await simcord.waitReady(...args);
  keepInView();
};

/** The status line is for testers, unless something has gone wrong. */
updateActionStatus = () => {
  simcord.updateActionStatus();
  const failed = state.lastAction?.rejected || state.lastAction?.settlement === "failed";
  ui.action.hidden = !(failed || state.closed || ["error", "uncertain"].includes(state.transport.state));
};
