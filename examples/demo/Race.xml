<div class="night">
  <div id="Road" class="at" left="20%" right="20%" top="72%" bottom="0" background="#171130" pointer-events="none"/>
  <img id="RaceCar" class="at" src="car.png" left="{lane}%" top="86%" pivot="0.5,0.5" width="200" height="100"/>
  <div id="Dashboard" class="at panel" left="32" top="32" width="260" padding="20" gap="8">
    <label id="Speed" class="title">{speed} km/h</label>
    <div class="gauge" width="fill"><div width="{speed / 3}%"/></div>
    <label id="Distance" class="note">{metres} m</label>
  </div>
  <label id="RaceHelp" class="at note" right="32" top="32">Up: throttle. Down: brake. Left, Right: steer. Escape: menu.</label>
</div>
