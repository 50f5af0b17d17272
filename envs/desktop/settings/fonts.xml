{# Noto's Chinese, Japanese and Korean faces share characters, and the first would be the Japanese. #}
<fontconfig>
  <match><edit name="family" mode="append"><string>Noto Sans CJK SC</string></edit></match>
  {%- for glob in hidden_fonts %}
  <selectfont><rejectfont><glob>{{ glob }}</glob></rejectfont></selectfont>
  {%- endfor %}
</fontconfig>
