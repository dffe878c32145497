// Prints the dugout card alone.
{
  const button = make("button", { type: "button", className: "more" }, "Print the card");
  document.querySelector("#dugout-card").append(button);
  button.addEventListener("click", () => {
    document.body.classList.add("card-only");
    print();
  });
  addEventListener("afterprint", () => document.body.classList.remove("card-only"));
}
