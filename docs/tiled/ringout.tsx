<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ringout" tilewidth="20" tileheight="20" tilecount="15" columns="5">
 <image source="ringout.png" width="100" height="60"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="one-way"/>
 <tile id="2" type="spikes"/>
 <tile id="3" type="ice"/>
 <tile id="4" type="spring"/>
 <tile id="5" type="spawn"/>
 <tile id="6" type="red-spawn"/>
 <tile id="7" type="blue-spawn"/>
 <tile id="8" type="hill"/>
 <tile id="9" type="slime"/>
 <tile id="10" type="conveyor-left"/>
 <tile id="11" type="conveyor-right"/>
 <tile id="12" type="updraft"/>
</tileset>
