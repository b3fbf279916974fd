<div>
  <button id="Ok" position="absolute" left="260" top="360" width="120" height="40" on-click="hideScene('Dialog')">Ok</button>
</div>
