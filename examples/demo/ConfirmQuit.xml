<div background="rgba(5, 3, 15, 0.6)" color="#f1ecff">
  <div id="QuitDialog" class="at panel" left="50%" top="50%" pivot="0.5,0.5" padding="28" gap="20" align-items="center"
       background="#140c38">
    <label id="QuitQuestion" font-size="22">Leave the circuit?</label>
    <row gap="12">
      <button id="QuitYes" class="main" width="120" hotkey="Enter" on-click="exit()">Quit</button>
      <button id="QuitNo" width="120" hotkey="Escape" on-click="hideScene('ConfirmQuit')">Stay</button>
    </row>
  </div>
</div>
