<div background="#006000">
  <button id="Back" position="absolute" left="20" top="20" width="120" height="40" on-click="switchTo('Menu')">Back</button>
</div>
