// sessionStorage belongs to one tab, and outlasts a reload.
export default function ({ data, setStateValue }) {
  if (data.text !== null) sessionStorage.setItem(data.key, data.text);
  else if (sessionStorage.getItem(data.key)) setStateValue("text", sessionStorage.getItem(data.key));
}
