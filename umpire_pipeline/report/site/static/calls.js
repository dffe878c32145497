// Lets the reader choose any of a game's calls, by mouse, touch or keyboard. A choice stays until the next.
if (document.querySelector("#inspector")) {
  const PITCHES = {
    FF: "four-seam fastball", FA: "fastball", SI: "sinker", FT: "two-seam fastball", FC: "cutter", SL: "slider",
    ST: "sweeper", SV: "slurve", CU: "curveball", KC: "knuckle curve", CS: "slow curve", CH: "changeup",
    FS: "splitter", FO: "forkball", SC: "screwball", KN: "knuckleball", EP: "eephus",
  };
  const inspector = document.querySelector("#inspector");
  const details = document.querySelector("#call-details");
  const [pictures, said] = [document.querySelector("#every-call"), inspector.querySelector("output")];
  const invitation = details.textContent;
  // A call that was not graded is in no picture, but it can be stepped to for its video.
  const choosable = ALL_CALLS.filter((call) => !call.isUngraded || call.playId);
  let chosen;

  const inningOf = (call) => `${call.half % 2 ? "Top" : "Bot"} ${Math.ceil(call.half / 2)}`;

  const verdict = (call) => {
    if (call.isMiss) return "a miss.";
    if (call.isTolerated) return "too close for tracking to tell, so either call counts as right.";
    return "right.";
  };

  // As `words.how_far_off` has it.
  const placeOf = ({ inches, isOutside, isLefty, rightIn, upIn }) => {
    const gap = `${inches === "0.0" ? "under 0.1" : inches} in.`;
    const isAtSide = Math.abs(rightIn) - 8.5 > Math.abs(upIn) - 12;
    const edge = isAtSide ? (rightIn > 0 === isLefty ? "inside" : "outside") : upIn > 0 ? "top" : "bottom";
    if (isOutside) return `was ${gap} ${{ top: "high", bottom: "low" }[edge] ?? `off the ${edge} edge`}`;
    return inches > 2.9 ? `was ${gap} into the zone` : `caught ${gap} of the ${edge} edge`;
  };

  const situationOf = ({ scores, balls, strikes, outs, runners }) => {
    const [away, home] = scores ?? [];
    const score = scores && `${home === away ? "tied" : `${GAME.teams[Number(home > away)]} up`} ${Math.max(...scores)}-${Math.min(...scores)}`;
    return [score, `${balls}-${strikes} count`, outs !== null && `${outs} out`, runners].filter(Boolean).join(", ");
  };

  const describe = (call) => {
    const moment = `${inningOf(call)}, ${situationOf(call)}. ${`${call.pitcher} to ${call.batter}.`.replace(/\.\.$/, ".")}`;
    if (call.isUngraded) return `${moment} This call was not graded.`;
    const pitch = `The ${call.speed ? `${call.speed} mph ` : ""}${PITCHES[call.type] ?? "pitch"}`;
    const worth = [call.points !== null && `${inPoints(call.points)} of win probability`, call.runs && `${call.runs} runs`].filter(Boolean).join(", ");
    const hasStood = call.isMiss && !call.isOverturned;
    const gainer = GAME.teams[Number(call.isStrike === Boolean(call.half % 2))];
    const sentences = [
      moment,
      `${pitch} ${placeOf(call)} and was called a ${call.isStrike ? "strike" : "ball"}: ${verdict(call)}`,
      call.isChallenged && `Challenged and ${call.isOverturned ? "overturned" : "upheld"}.`,
      call.isChallenged && (call.isStrike !== call.isMiss) === call.isOutside && "The tracked location disagrees with that ruling, and the ruling counts.",
      hasStood ? `It helped the ${gainer}${worth && `: ${worth}`}.` : worth && `At stake: ${worth}.`,
      call.isDoubtful && "A miss this large may be bad data.",
      ...(call.isMiss ? GAME.warnings : []),
      !call.isTolerated && `A typical umpire gets it right ${call.percentRight > 99 ? "over 99" : call.percentRight}% of the time.`,
    ];
    return sentences.filter(Boolean).join(" ");
  };

  const showVideo = (call) => {
    const old = inspector.querySelector(".video");
    const link = call?.playId && videoLink(call.playId, inningOf(call), call);
    if (link) inspector.querySelector("[name=link]").before(link);
    // The arrow keys work only while the focus stays in the panel.
    if (old === document.activeElement) (link || inspector.querySelector("[data-step='1']")).focus({ preventScroll: true });
    old?.remove();
  };

  // Scrolls no further than it takes to have the mark and its picture in view, clear of the panel if that floats.
  const reveal = (within) => {
    const mark = within?.querySelector(".chosen");
    if (!mark) return;
    const { top, bottom } = (mark.closest("[data-calls]") ?? mark).getBoundingClientRect();
    const fitsInPlace = inspector.getBoundingClientRect().bottom <= innerHeight && inspector.getBoundingClientRect().top >= 0;
    const floor = innerHeight - (fitsInPlace ? 0 : inspector.firstElementChild.offsetHeight) - 32;
    scrollBy(0, Math.max(bottom - floor, 0) || Math.min(top - 16, 0));
  };

  const choose = (number, within) => {
    chosen = choosable.find((call) => call.number === Number(number));
    address.set({ call: chosen?.number });
    details.textContent = chosen ? describe(chosen) : invitation;
    showVideo(chosen);
    inspector.classList.toggle("held", Boolean(chosen));
    for (const button of inspector.querySelectorAll("button[name]")) button.hidden = !chosen;
    said.value = "";
    for (const each of document.querySelectorAll("[data-call]")) {
      each.classList.toggle("chosen", Number(each.dataset.call) === chosen?.number);
    }
    reveal(within);
  };

  // From either end, it goes round.
  const step = (direction, among = choosable) => {
    const inOrder = direction > 0 ? among : [...among].reverse();
    const next = inOrder.find((call) => !chosen || direction * (call.number - chosen.number) > 0) ?? inOrder[0];
    choose(next?.number, pictures);
  };

  // The nearest mark is chosen, since a mark is smaller than a finger.
  const nearest = (figure, { clientX, clientY }) => {
    const distance = (mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    const near = [...figure.querySelectorAll("[data-call]")].map((mark) => [distance(mark), mark.dataset.call]);
    return near.filter(([far]) => far < 24).sort(([a], [b]) => a - b)[0]?.[1];
  };

  for (const figure of document.querySelectorAll("figure:has([data-call])")) {
    figure.addEventListener("click", (event) => choose(nearest(figure, event) ?? chosen?.number, figure));
    figure.addEventListener("pointermove", (event) => {
      const call = CALLS.find(({ number }) => number === Number(nearest(figure, event)));
      if (call && !chosen) details.textContent = describe(call);
    });
  }
  for (const link of document.querySelectorAll('.grid a[href^="?call="]')) {
    const row = link.closest("tr");
    row.dataset.call = new URLSearchParams(link.search).get("call");
    row.addEventListener("click", (event) => {
      if (event.target.closest(".video")) return;
      event.preventDefault();
      choose(row.dataset.call, row.parentElement);
    });
  }
  for (const button of inspector.querySelectorAll("[data-step]")) {
    const among = "misses" in button.dataset ? CALLS.filter((call) => call.isMiss) : choosable;
    button.disabled = !among.length;
    button.addEventListener("click", () => step(Number(button.dataset.step), among));
  }
  // Once its place is out of sight, a chosen call's details float above the page.
  new IntersectionObserver((seen) => inspector.classList.toggle("away", seen.at(-1).intersectionRatio < 0.9), { threshold: 0.9 }).observe(inspector);
  inspector.querySelector("[name=clear]").addEventListener("click", () => choose());
  inspector.querySelector("[name=link]").addEventListener("click", () => copyText(location.href, said));
  document.addEventListener("keydown", (event) => {
    const direction = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (direction && !event.altKey && event.target.closest("[data-calls], #inspector")) {
      event.preventDefault();
      step(direction);
    }
    if (event.key === "Escape") choose();
  });
  choose(address.get("call"));
  // Back returns to the place that was left.
  if (!history.state) document.fonts.ready.then(() => reveal(pictures));
}
