<JWM>
  <IconPath>/usr/share/icons/hicolor/48x48/apps</IconPath>
  <IconPath>/usr/share/icons/hicolor/128x128/apps</IconPath>
  <IconPath>/usr/share/icons/Adwaita/48x48/places</IconPath>
  <IconPath>/usr/share/icons/Adwaita/scalable/places</IconPath>
  <RootMenu onroot="3">
    {% for program in programs %}
    <Program label="{{ t(program.title) }}">{{ program.command | join(" ") }}</Program>
    {% endfor %}
  </RootMenu>
  <Tray x="0" y="-1" height="{{ panel_height }}" autohide="off">
    {% for program in programs %}
    <TrayButton icon="{{ program.icon }}">exec:{{ program.command | join(" ") }}</TrayButton>
    {% endfor %}
    <Spacer width="12"/>
    <TaskList maxwidth="240"/>
    {% if t.is_hard %}
    {# The date alone, so that the same actions give the same screen. #}
    <Clock format="{{ t.weekday(t.start) }} {{ t.start.date() }}"/>
    {% endif %}
  </Tray>
  {% for program in programs if program.is_maximized %}
  <Group><Class>^{{ program.window_class }}$</Class><Type>normal</Type><Option>maximized</Option></Group>
  {% endfor %}
  <Group><Option>centered</Option></Group>
  <WindowStyle>
    <Font>DejaVu Sans 10</Font><Width>2</Width><Height>24</Height><Corner>0</Corner>
    <Foreground>#d0d4da</Foreground><Background>#6b7380</Background>
    <Active><Foreground>#ffffff</Foreground><Background>#2f3a4a</Background></Active>
  </WindowStyle>
  <TrayStyle>
    <Font>DejaVu Sans 10</Font><Foreground>#ffffff</Foreground><Background>#232a35</Background>
    <Active><Foreground>#ffffff</Foreground><Background>#46546a</Background></Active>
  </TrayStyle>
  <MenuStyle>
    <Font>DejaVu Sans 10</Font><Foreground>#ffffff</Foreground><Background>#232a35</Background>
    <Active><Foreground>#ffffff</Foreground><Background>#46546a</Background></Active>
  </MenuStyle>
  <PopupStyle enabled="false"><Font>DejaVu Sans 10</Font></PopupStyle>
  <Desktops width="1" height="1"><Background type="solid">#4a6984</Background></Desktops>
  <DoubleClickSpeed>{{ double_click }}</DoubleClickSpeed>
  <FocusModel>click</FocusModel>
  <MoveMode coordinates="off">opaque</MoveMode>
  <ResizeMode coordinates="off">opaque</ResizeMode>
  <Key key="Up">up</Key><Key key="Down">down</Key><Key key="Left">left</Key><Key key="Right">right</Key>
  <Key key="Return">select</Key><Key key="Escape">escape</Key>
  <Key mask="A" key="Tab">nextstacked</Key>
  <Key mask="A" key="F4">close</Key>
  <Key mask="4" key="d">showdesktop</Key>
  <Key mask="4" key="Up">maximize</Key>
  <Key mask="CA" key="t">exec:lxterminal</Key>
  <Mouse context="title" button="1">move</Mouse>
  <Mouse context="title" button="11">maximize</Mouse>
  <Mouse context="title" button="3">window</Mouse>
  <Mouse context="icon" button="1">window</Mouse>
  <Mouse context="border" button="1">resize</Mouse>
  <Mouse context="close" button="-1">close</Mouse>
  <Mouse context="maximize" button="-1">maximize</Mouse>
  <Mouse context="minimize" button="-1">minimize</Mouse>
</JWM>
