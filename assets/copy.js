// The clipboard API needs https or localhost. Copying a selection works on a class's plain http too.
function copy(text, parent) {
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  parent.append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  return copied;
}

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { type: "button", textContent: data.label, ariaLive: "polite" });
  button.onclick = () => {
    button.textContent = copy(data.text, parentElement) ? "Copied" : "Select the text below, and copy it";
    button.focus();
    setTimeout(() => { button.textContent = data.label; }, 2000);
  };
}
