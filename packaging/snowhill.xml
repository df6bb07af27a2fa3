<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="snowhill" _label="Snowhill">
  <command arg="--root"/>

  <!-- Lists and not sliders: the dialog cannot tell two sliders apart when both write the same flag. -->
  <select id="preset">
    <option id="configured" _label="Look: as configured"/>
    <option id="night" _label="Night" arg-set="--preset night"/>
    <option id="dusk" _label="Dusk" arg-set="--preset dusk"/>
    <option id="dawn" _label="Dawn" arg-set="--preset dawn"/>
    <option id="day" _label="Day" arg-set="--preset day"/>
    <option id="snowfall" _label="Snowfall" arg-set="--preset snowfall"/>
    <option id="blizzard" _label="Blizzard" arg-set="--preset blizzard"/>
    <option id="hail" _label="Hail" arg-set="--preset hail"/>
    <option id="any" _label="Any light" arg-set="--preset any"/>
    <option id="clock" _label="The light of the hour" arg-set="--preset clock"/>
    <option id="minimal" _label="Minimal" arg-set="--preset minimal"/>
    <option id="classic" _label="Classic" arg-set="--preset classic"/>
  </select>

  <select id="amount">
    <option id="configured" _label="Snow: as configured"/>
    <option id="few" _label="A few flakes" arg-set="--set snow.count=1500"/>
    <option id="light" _label="Light snow" arg-set="--set snow.count=8000"/>
    <option id="steady" _label="Steady snow" arg-set="--set snow.count=22000"/>
    <option id="heavy" _label="Heavy snow" arg-set="--set snow.count=80000"/>
  </select>

  <select id="wind">
    <option id="configured" _label="Wind: as configured"/>
    <option id="gale-left" _label="Gale to the left" arg-set="--set wind.speed=-0.5"/>
    <option id="breeze-left" _label="Breeze to the left" arg-set="--set wind.speed=-0.12"/>
    <option id="calm" _label="Calm" arg-set="--set wind.speed=0"/>
    <option id="breeze-right" _label="Breeze to the right" arg-set="--set wind.speed=0.12"/>
    <option id="gale-right" _label="Gale to the right" arg-set="--set wind.speed=0.5"/>
  </select>

  <!-- With an id, Xfce would show this as a checkbox. Without one it leaves it out. -->
  <string _label="Seed" arg="--seed %"/>

  <_description>
Snow falls on hills that are never the same twice. A seed, which is any
number or word, brings one landscape back. For every other setting, run
"snowhill studio".
  </_description>
</screensaver>
