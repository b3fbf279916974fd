<div>
  <button id="Tool" top="20" on-click="set clicks = clicks + 1">Tool</button>
  <button id="Shut" top="70" on-click="closeWindow('Tools')">Shut</button>
  <label id="ToolClicks" top="120">{clicks}</label>
</div>
