// Shows the chosen club's part of a scouting report.
for (const place of document.querySelectorAll("#for-club")) {
  const clubs = new Map(Object.entries(JSON.parse(document.querySelector("#club-data").textContent)));
  const menu = document.querySelector("main [name=team]");

  const show = () => {
    menu.value = clubs.has(address.get("team")) ? address.get("team") : "";
    place.replaceChildren(...(clubs.get(menu.value) ?? []).map(sectionOf));
  };

  menu.addEventListener("input", () => address.set({ team: menu.value }));
  address.onChoice("team", show);
  show();
}
