<div class="shop">
  <h1>{t('shop.title')}</h1>
  <row><portrait/><p>{keeper}</p></row>
  <p id="gold">{gold}</p>
  <each in="{wares}" as="ware" key="{ware}">
    <Ware id="{ware}" name="{ware}" price="{price(ware)}" on-buy="set gold = gold - price(ware)"/>
  </each>
  <p class="motto">Всё для дальней дороги</p>
</div>
