<div class="night">
  <div id="Sun" class="at sun" left="312" top="330" width="400" height="400"/>
  <div id="Horizon" class="at ground" left="0" right="0" top="620" bottom="0"/>
  <img id="Car" class="at" src="car.png" left="50%" top="690" pivot="0.5,0.5" width="200" height="100"/>
  <label id="Title" class="at title" right="64" top="24">NIGHT CIRCUIT</label>

  <div id="Laps" class="at panel" right="64" top="104" width="264" padding="20" gap="8">
    <label id="LapsHeading" class="heading">BEST LAPS</label>
    <each in="{laps}" as="lap">
      <row><label>{index + 1}. {lap.driver}</label><label class="note" hidden="{!showsTimes}">{lap.time}</label></row>
    </each>
  </div>

  <button id="ShopButton" class="at" right="64" top="328" width="264" justify-content="start">Paint shop</button>
  <div id="ComingSoon" class="at heading" right="64" top="328" width="264" height="36">COMING SOON</div>

  <div id="Garage" class="at panel" left="76" top="64" width="328" height="254">
    <label id="NameHeading" class="at heading" left="24" top="16">DRIVER</label>
    <input id="NameEdit" class="at" type="text" left="24" top="40" width="280" height="34" placeholder="Your name"
           maxlength="24" on-change="set driver = event.value" on-submit="save()"/>
    <label id="PowerHeading" class="at heading" left="24" top="108">ENGINE POWER: {300 + power * 5} HP</label>
    <scrollbar id="PowerBar" class="at" left="24" top="133" width="280" height="16" min="0" max="100" page="20" step="5"
               title="Drag, or turn the wheel" on-change="set power = event.value"/>
    <label id="RevsHeading" class="at heading" left="24" top="180">REVS: HOLD THE UP ARROW</label>
    <div id="Revs" class="at gauge" left="24" top="206" width="280"><div id="RevsLevel" width="{revs}%"/></div>
  </div>

  <div id="Buttons" class="at panel" left="420" top="298" width="184" padding="20" gap="10">
    <button id="OkButton" class="main" title="Tell the pit wall that you are ready"
            on-click="set clicks = clicks + 1; set status = 'Ready to race'">Ready</button>
    <button id="RaceButton" on-click="switchTo('Race')">Race</button>
    <button id="SettingsButton" on-click="switchTo('Settings')">Settings</button>
    <button id="PitButton" on-click="openWindow('Pit')">Pit wall</button>
    <button id="OnlineButton" disabled disabled-title="No network">Online</button>
    <button id="CheatButton" hidden>Cheats</button>
    <button id="QuitButton" hotkey="Escape" on-click="showScene('ConfirmQuit')">Quit</button>
  </div>

  <button id="SaveButton" class="at" left="76" top="334" width="140" hotkey="Ctrl+S" title="Ctrl+S"
          on-click="save()">Save driver</button>
  <label id="Status" class="at note" left="24" bottom="20">{status}</label>
  <label id="Clicks" class="at note" right="24" bottom="20">Ready pressed: {clicks}</label>

  <menubar id="MainBar" class="at" left="0" top="0">
    <menu caption="&amp;Game">
      <menuitem action="race"/>
      <menu caption="&amp;Rivals">
        <each in="{laps}" as="lap">
          <menuitem on-click="set status = 'Time to beat: ' + lap.time">{lap.driver}</menuitem>
        </each>
      </menu>
      <menuitem action="times"/>
      <separator id="GameSeparator"/>
      <menuitem shortcut="Esc" on-click="showScene('ConfirmQuit')">&amp;Quit...</menuitem>
    </menu>
    <menu caption="&amp;Help">
      <menuitem on-click="showMessage('[Night Circuit]~A fake game for Understudy.~Hold the Up arrow to rev.')">&amp;About</menuitem>
      <menuitem disabled>Check for &amp;updates</menuitem>
    </menu>
  </menubar>
  <action id="race" caption="&amp;Start a race" hotkey="Ctrl+R" on-click="switchTo('Race')"/>
  <action id="times" caption="Lap &amp;times" mark="check" checked="{showsTimes}" on-click="set showsTimes = !showsTimes"/>
</div>
