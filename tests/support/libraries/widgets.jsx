// One question for each widget of the common component libraries. The page's path says which is drawn.
import * as Headless from "@headlessui/react";
import * as Mui from "@mui/material";
import "bootstrap";
import flatpickr from "flatpickr";
import * as Radix from "radix-ui";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

const ANSWERS = ["Asthma", "Gout", "Migraine"];
const QUESTION = "Condition";
const each = (draw) => ANSWERS.map(draw);

const WIDGETS = {
  "mui-select": ({ value, set }) => (
    <Mui.TextField select label={QUESTION} value={value} onChange={(event) => set(event.target.value)} fullWidth>
      {each((answer) => <Mui.MenuItem key={answer} value={answer}>{answer}</Mui.MenuItem>)}
    </Mui.TextField>
  ),
  "mui-radios": () => (
    <Mui.FormControl>
      <Mui.FormLabel id="asked">{QUESTION}</Mui.FormLabel>
      <Mui.RadioGroup aria-labelledby="asked" name="c">
        {each((answer) => <Mui.FormControlLabel key={answer} value={answer} label={answer} control={<Mui.Radio />} />)}
      </Mui.RadioGroup>
    </Mui.FormControl>
  ),
  "mui-toggles": ({ value, set }) => (
    <Mui.ToggleButtonGroup exclusive aria-label={QUESTION} value={value} onChange={(_, answer) => set(answer)}>
      {each((answer) => <Mui.ToggleButton key={answer} value={answer}>{answer}</Mui.ToggleButton>)}
    </Mui.ToggleButtonGroup>
  ),
  "mui-chips": ({ value, set }) => (
    <>
      <h3>{QUESTION}</h3>
      <div>
        {each((answer) => (
          <Mui.Chip key={answer} label={answer} variant={value === answer ? "filled" : "outlined"} onClick={() => set(answer)} />
        ))}
      </div>
    </>
  ),
  "mui-autocomplete": () => (
    <Mui.Autocomplete multiple options={ANSWERS} renderInput={(rest) => <Mui.TextField {...rest} label={QUESTION} />} />
  ),
  "radix-select": () => (
    <>
      <label htmlFor="opener">{QUESTION}</label>
      <Radix.Select.Root name="c">
        <Radix.Select.Trigger id="opener" style={{ width: 200 }}><Radix.Select.Value placeholder="Choose" /></Radix.Select.Trigger>
        <Radix.Select.Portal>
          <Radix.Select.Content position="popper">
            <Radix.Select.Viewport>
              {each((answer) => (
                <Radix.Select.Item key={answer} value={answer}>
                  <Radix.Select.ItemText>{answer}</Radix.Select.ItemText>
                  <Radix.Select.ItemIndicator>✓</Radix.Select.ItemIndicator>
                </Radix.Select.Item>
              ))}
            </Radix.Select.Viewport>
          </Radix.Select.Content>
        </Radix.Select.Portal>
      </Radix.Select.Root>
    </>
  ),
  "radix-radios": () => (
    <>
      <p>{QUESTION}</p>
      <Radix.RadioGroup.Root name="c">
        {each((answer, place) => (
          <div key={answer}>
            <Radix.RadioGroup.Item value={answer} id={`r${place}`} style={{ width: 20, height: 20 }}>
              <Radix.RadioGroup.Indicator />
            </Radix.RadioGroup.Item>
            <label htmlFor={`r${place}`}>{answer}</label>
          </div>
        ))}
      </Radix.RadioGroup.Root>
    </>
  ),
  "headless-listbox": ({ value, set }) => (
    <Headless.Listbox value={value} onChange={set}>
      <span>{QUESTION}</span>
      <Headless.ListboxButton id="opener">{value || "Choose"}</Headless.ListboxButton>
      <Headless.ListboxOptions anchor="bottom">
        {each((answer) => (
          <Headless.ListboxOption key={answer} value={answer} className={({ focus }) => (focus ? "item bg-blue" : "item")}>
            {({ selected }) => <><span className={selected ? "fw-bold" : ""}>{answer}</span>{selected && <svg width="9" height="9" />}</>}
          </Headless.ListboxOption>
        ))}
      </Headless.ListboxOptions>
    </Headless.Listbox>
  ),
  "headless-cards": ({ value, set }) => (
    <Headless.RadioGroup value={value} onChange={set} aria-label={QUESTION}>
      {each((answer) => (
        <Headless.Radio key={answer} value={answer} as="div" className={value === answer ? "card border-primary" : "card"}>
          <b>{answer}</b>
          <i className={value === answer ? "visible" : "invisible"}>✓</i>
        </Headless.Radio>
      ))}
    </Headless.RadioGroup>
  ),
  "bootstrap-dropdown": ({ value, set }) => (
    <>
      <label>{QUESTION}</label>
      <div className="dropdown">
        <button id="opener" type="button" className="btn dropdown-toggle" data-bs-toggle="dropdown" aria-expanded="false">
          {value || "Choose"}
        </button>
        <ul className="dropdown-menu">
          {each((answer) => (
            <li key={answer}>
              <a href="#" className={`dropdown-item ${value === answer ? "active" : ""}`} onClick={(event) => (event.preventDefault(), set(answer))}>
                {answer}
              </a>
            </li>
          ))}
        </ul>
      </div>
    </>
  ),
  flatpickr: function Calendar() {
    useEffect(() => void flatpickr("#opener", { defaultDate: "2024-05-01" }), []);
    return <label>{QUESTION} <input id="opener" /></label>;
  },
};

function Page() {
  const [value, set] = useState("");
  const Widget = WIDGETS[location.pathname.slice(1)];
  return (
    <main style={{ width: 500 }}>
      <h1>Clinic</h1>
      <section>
        <h2>Your health</h2>
        <Widget value={value} set={set} />
        <p><button type="button">Continue</button></p>
      </section>
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Page />);
