<?xml version="1.0" encoding="UTF-8"?>
{% macro field(tag, text) %}
    <{{ tag }} format="html">
      <text>{{ text.html }}</text>
      {% for name, content in text.pictures.items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ base64(content).decode() }}</file>
      {% endfor %}
    </{{ tag }}>
{%- endmacro %}
<quiz>
{% for question in exam.questions %}
  {% set name = "%02d %s" % (question.number, question.definition.title) %}
  {# In a category's path, a doubled slash is a slash in a name. #}
  <question type="category">
    <category><text>$course$/top/{{ exam.title | replace("/", "//") }} {{ exam.id[:6] }}/{{ name | replace("/", "//") }}</text></category>
  </question>
  {% for text, solution in pools[loop.index0] %}
  {% if question.definition is written %}
  <question type="essay">
    <name><text>{{ name }}</text></name>
{{ field("questiontext", text) }}
    <defaultgrade>{{ question.points }}</defaultgrade>
    <responseformat>editor</responseformat>
    <responserequired>0</responserequired>
    <attachments>1</attachments>
{{ field("graderinfo", solution) }}
  </question>
  {% else %}
  <question type="cloze">
    <name><text>{{ name }}, variant {{ loop.index }}</text></name>
{{ field("questiontext", text) }}
{{ field("generalfeedback", solution) }}
  </question>
  {% endif %}
  {% endfor %}
{% endfor %}
</quiz>
