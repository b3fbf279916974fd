<div class="night" gap="20">
  <label id="SettingsTitle" class="title" margin="40 64 0">SETTINGS</label>
  <row id="Form" class="panel" margin="0 64" padding="24" gap="40">
    <div class="column">
      <label class="heading">TEAM</label>
      <input id="TeamEdit" type="text" value="{team}" on-change="set team = event.value"/>
      <input id="PinEdit" type="password" placeholder="Garage PIN" maxlength="6"/>
      <label class="heading">GEARBOX</label>
      <group id="Gearbox" on-change="set gearbox = event.value">
        <input id="Automatic" type="radio" value="automatic" checked>Automatic</input>
        <input id="Manual" type="radio" value="manual">Manual</input>
      </group>
      <label id="VolumeHeading" class="heading">VOLUME: {volume}</label>
      <scrollbar id="VolumeBar" width="fill" max="100" step="5" value="{volume}" on-change="set volume = event.value"/>
      <input id="MusicCheck" type="checkbox" checked="{music}" on-change="set music = event.value">Music</input>
      <toggle id="MirrorToggle">Rear-view mirror</toggle>
    </div>
    <div class="column">
      <label class="heading">GRAPHICS</label>
      <select id="QualityCombo" value="{quality}" on-change="set quality = event.value">
        <option value="Low">Low</option>
        <option value="Medium">Medium</option>
        <option value="High">High</option>
      </select>
      <label class="heading">TRACK</label>
      <list id="TrackList" height="102" value="{track}" on-change="set track = event.value">
        <each in="{tracks}"><option value="{item}" title="Race at {item}">{item}</option></each>
      </list>
      <label class="heading">CONTROLS</label>
      <scroll id="Controls" height="96" padding="6" gap="4">
        <label class="note">Up: throttle</label>
        <label class="note">Down: brake</label>
        <label class="note">Left and Right: steer</label>
        <label class="note">Escape: back to the menu</label>
        <label class="note">Ctrl+S: save the driver</label>
        <label id="LastControl" class="note">Tab: next control</label>
      </scroll>
    </div>
  </row>
  <label id="Summary" class="note" margin="0 64">{team}, {gearbox} gearbox, {quality} graphics, {track}, music {music ? 'on' : 'off'}</label>
  <button id="BackButton" class="main" margin="0 64" width="144" hotkey="Escape" on-click="switchTo('TMainScene')">Back</button>

  <window id="Preview" caption="Your car" resizable class="at" left="780" top="110" width="210" height="150"
          align-items="center" justify-content="center">
    <img id="PreviewCar" src="car.png" width="160" height="80"/>
  </window>
</div>
