<div class="scene">
  <button id="Go" title="Starts the game" hotkey="Ctrl+S" on-click="set clicks = clicks + 1">Go</button>
  <button id="Off" disabled on-click="set clicks = clicks + 1">Off</button>
  <button id="Ghost" hidden on-click="set clicks = clicks + 1">Ghost</button>
  <button id="Ask" on-click="showScene('Dialog')">Ask</button>
  <button id="Next" on-click="switchTo('Level')">Next</button>
  <label id="Clicks">{clicks}</label>

  <input id="NameEdit" type="text" on-change="set typed = event.value" on-submit="set sent = event.value"/>
  <label id="Typed">{typed}</label>
  <label id="Sent">{sent}</label>

  <input id="Check" type="checkbox" on-change="set checked = event.value"/>
  <label id="Checked">{checked ? 'on' : 'off'}</label>

  <scrollbar id="Bar" min="0" max="400" page="40" value="0" step="10"/>

  <div id="Panel" scale="2">
    <div id="Inner" pivot="0.5,0.5">
      <img id="Icon"/>
    </div>
  </div>

  <list id="List" on-change="set chosen = event.value">
    <option value="oak">Oak</option>
    <option value="elm">Elm</option>
    <option value="ash">Ash</option>
  </list>
  <select id="Combo">
    <option>North</option>
    <option>South</option>
  </select>
  <label id="Chosen">{chosen}</label>

  <row id="Row"><div id="RowA"/><div id="RowB"/></row>
  <row id="Flex"><div id="FlexA"/><div id="FlexB"/></row>
  <row id="Grid" grid-item-width="60"><div id="CellA"/><div id="CellB"/><div id="CellC"/><div id="CellD"/></row>

  <div id="Swatch"/>
  <div id="Locked" disabled><div id="InLocked"/></div>
  <div id="Folded" hidden><div id="InFolded"/></div>
  <window id="Frame" caption="Notes"/>
  <div id="Corner"/>
</div>
