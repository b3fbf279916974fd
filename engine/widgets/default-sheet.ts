/**
 * How widgets look before an app's own sheets. A widget that is given a rectangle and a background must have that client
 * area and that colour to its corners, so nothing here pads, rounds, frames or fades one, except a window's frame and
 * the focus. A control that is given no size gets the natural size of its tag.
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
splitter { align-self: stretch; flex-shrink: 0; background: #3f4b5e }
scroll { width: fill; height: fill }

button, toggle { align-items: center; justify-content: center; gap: 8; caption-room: 6 14; background: #3a3f46 }
button:hover, toggle:hover { background: #4a5058 }
button:active { background: #272b30 }
toggle:checked { background: #a5762a }

input, select, list, scrollbar { background: #22272f }
input { caption-room: 5 6 }
select { caption-room: 5 24 5 6 }
input[type=checkbox], input[type=radio] { align-items: center; caption-room: 3 0 3 1.75em; background: none }
input[type=range] { padding: 0 }

window { background: #2a2f37; border: 2px solid #3f4b5e; border-top: 24px }
window[resizable] { border-width: 5; border-top: 24px }
window[resizable=false] { border-width: 2; border-top: 24px }

menubar { width: fill; height: 23; flex-shrink: 0; font-size: 14; background: #22272f }
menuitem, separator { position: absolute }
menu { font-size: 14; background: #2a2f37; outline: 1px solid #6b7482; outline-offset: -1 }

button:disabled, toggle:disabled { background: #24272b }
button:focus, toggle:focus, input:focus, select:focus, list:focus { outline: 2px solid #ffcc55; outline-offset: -2 }
input[type=checkbox]:focus, input[type=radio]:focus { outline-width: 1; outline-offset: 0 }
`;
