<div background="#140c38" color="#f1ecff" padding="20" gap="12">
  <label id="PitStops" class="heading">PIT STOPS: {stops}</label>
  <input id="RadioEdit" type="text" width="fill" placeholder="Radio message" on-submit="set radio = event.value"/>
  <label id="Radio" class="note">{radio}</label>
  <row gap="12">
    <button id="BoxButton" class="main" on-click="set stops = stops + 1">Box this lap</button>
    <button id="ClosePitButton" on-click="closeWindow('Pit')">Close</button>
  </row>
</div>
