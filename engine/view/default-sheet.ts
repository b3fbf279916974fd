/**
 * How widgets look before an app's own sheets. Edges are outlines, which take no room, so that a widget's client area
 * is what the engine's would be. Only a window's frame is a border.
 */
export const DEFAULT_SHEET = `
h1 { font-size: 32 }
h2 { font-size: 26 }
h3 { font-size: 22 }
h4 { font-size: 19 }
h5 { font-size: 16 }
h6 { font-size: 14 }
small { font-size: 13 }
hr { height: 1; width: fill; background: #808080; margin: 4 0 }
img { width: 24; height: 24 }
scroll { width: fill; height: fill }

button, toggle {
  align-items: center; justify-content: center; gap: 8; padding: 6 14; background: #3a3f46; border-radius: 4
}
button:hover, toggle:hover { background: #4a5058 }
button:active { background: #272b30 }
toggle:checked { background: #a5762a }

input, select, list {
  width: 200; background: #161a21; border-radius: 4; outline: 1px solid #6b7482; outline-offset: -1
}
input, select { height: calc(1.25em + 10px); padding: 0 6 }
select { padding-right: 24 }
list { height: 120 }
input[type=checkbox], input[type=radio] {
  width: auto; height: auto; min-width: 1.25em; align-items: center; padding: 3 0 3 1.75em;
  background: none; outline-width: 0
}
scrollbar, input[type=range] { width: 200; height: 16; padding: 0; background: #22272f; border-radius: 4 }
scrollbar[vertical] { width: 16; height: 200 }

window { background: #2a2f37; border: 2px solid #3f4b5e; border-top: 24px }
window[resizable] { border-width: 5; border-top: 24px }

button:disabled, toggle:disabled, input:disabled, select:disabled, list:disabled, scrollbar:disabled { opacity: 0.4 }
button:focus, toggle:focus, input:focus, select:focus, list:focus { outline: 2px solid #ffcc55; outline-offset: -2 }
input[type=checkbox]:focus, input[type=radio]:focus { outline-width: 1; outline-offset: 0 }
`;
