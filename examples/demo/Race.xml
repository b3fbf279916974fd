<div class="night">
  <div id="RaceSun" class="at sun" left="50%" top="60%" pivot="0.5,0.5" width="300" height="300"/>
  <div id="Road" class="at ground" left="0" right="0" top="64%" bottom="0"/>
  <img id="RaceCar" class="at" src="car.png" left="{lane}%" top="86%" pivot="0.5,0.5" width="200" height="100"/>
  <div id="Dashboard" class="at panel" left="32" top="32" width="260" padding="20" gap="8">
    <label id="Speed" class="title">{speed} km/h</label>
    <div class="gauge" width="fill"><div width="{speed / 3}%"/></div>
    <label id="Distance" class="note">{metres} m</label>
  </div>
  <label id="RaceHelp" class="at note" right="32" top="32">Up: throttle. Down: brake. Left, Right: steer. Escape: menu.</label>
</div>
