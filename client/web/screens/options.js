// A game's option table as a form. The server says whether the values make a match.
import { capital, element, field } from "../dom.js";
import { MAP_BYTES_MAX, OPTION } from "../protocol.js";

/** @typedef {import("../messages.js").Option} Option */

const RATIO_SCALE = 1e6;
/** The choice of a mode sets these. */
const HIDDEN = ["level", "daily"];

/** @param {Option} option */
function defaultText(option) {
  if (option.type === OPTION.map) return "";
  if (option.type === OPTION.switch) return option.default ? "on" : "off";
  return String(option.default / (option.type === OPTION.ratio ? RATIO_SCALE : 1));
}

/**
 * @param {import("../messages.js").Game} game
 * @param {Record<string, string>} values The settings that differ from the defaults, which the
 *   fields keep up to date.
 * @param {() => void} onChange
 * @returns {Map<string, HTMLElement>} The fields for each option, by its name.
 */
export function optionFields(game, values, onChange) {
  /** @type {(option: Option, text: string) => void} */
  function set(option, text) {
    if (text === defaultText(option)) delete values[option.name];
    else values[option.name] = text;
    onChange();
  }

  /** @param {Option} option */
  function mapFields(option) {
    const select = element("select", { name: option.name, onchange() {
      file.value = "";
      file.setCustomValidity("");
      set(option, select.value);
    } }, element("option", { value: "" }, "None"), ...game.maps.map(map =>
      element("option", { selected: map === values[option.name] }, map)));
    const file = element("input", { type: "file", async onchange() {
      const chosen = file.files?.[0];
      const fits = !chosen || chosen.size <= MAP_BYTES_MAX;
      file.setCustomValidity(fits ? "" : `A map can be at most ${MAP_BYTES_MAX} bytes.`);
      select.value = "";
      // A line break is what tells a map's text from a built-in map's name.
      if (file.reportValidity()) set(option, chosen ? `${await chosen.text()}\n` : "");
    } });
    return element("div", "map", field("Map", select, "One of the built-in maps"),
      field("Your own map", file));
  }

  /** @param {Option} option */
  function fieldFor(option) {
    if (option.type === OPTION.map) return mapFields(option);
    const { name, min, max } = option, value = values[name] ?? defaultText(option);
    const isSwitch = option.type === OPTION.switch;
    const scale = option.type === OPTION.ratio ? RATIO_SCALE : 1;
    const input = element("input", isSwitch ? { name, type: "checkbox", checked: value === "on" }
      : { name, type: "number", value, min: min / scale, max: max / scale, required: true,
        step: scale > 1 ? "any" : 1 });
    input.onchange = () => set(option, isSwitch ? input.checked ? "on" : "off" : input.value);
    return field(capital(name.replaceAll("_", " ")), input, capital(option.help));
  }

  return new Map(game.options.filter(({ name }) => !HIDDEN.includes(name))
    .map(option => [option.name, fieldFor(option)]));
}
