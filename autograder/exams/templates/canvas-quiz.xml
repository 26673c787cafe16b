<?xml version="1.0" encoding="UTF-8"?>
{% macro field(label, entry) -%}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(text, type) -%}
<material><mattext texttype="text/{{ type }}">{{ text }}</mattext></material>
{%- endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ exam.title }}">
<qtimetadata>{{ field("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for question in exam.questions %}
{% set group = quiz ~ "_" ~ question.number %}
<section ident="{{ group }}" title="Question {{ question.number }}">
  <selection_ordering>
    <selection>
      <selection_number>1</selection_number>
      <selection_extension><points_per_item>{{ question.points }}</points_per_item></selection_extension>
    </selection>
  </selection_ordering>
  {% for item in pools[loop.index0] %}
  {% set ident = group ~ "_" ~ loop.index %}
  <item ident="{{ ident }}" title="Question {{ question.number }}">
    <itemmetadata>
      <qtimetadata>
        {{ field("question_type", item.type) }}
        {{ field("points_possible", question.points) }}
        {{ field("assessment_question_identifierref", ident ~ "_bank") }}
      </qtimetadata>
    </itemmetadata>
    <presentation>
      {{ material("<div>" ~ item.text.html ~ "</div>", "html") }}
      {% if item.type == "multiple_dropdowns_question" %}
      {% for part in item.parts %}
      {% set number = loop.index %}
      <response_lid ident="response_part{{ number }}">
        {{ material("part" ~ number, "plain") }}
        <render_choice>
          {% for option in part.options %}
          <response_label ident="{{ 1000 * number + loop.index0 }}">{{ material(option, "plain") }}</response_label>
          {% endfor %}
        </render_choice>
      </response_lid>
      {% endfor %}
      {% else %}
      <response_str ident="response1" rcardinality="Single">
        <render_fib{% if item.parts %} fibtype="Decimal"{% endif %}><response_label ident="answer1"/></render_fib>
      </response_str>
      {% endif %}
    </presentation>
    <resprocessing>
      <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
      {% if item.type == "essay_question" %}
      <respcondition continue="No"><conditionvar><other/></conditionvar></respcondition>
      {% else %}
      <respcondition continue="Yes">
        <conditionvar><other/></conditionvar>
        <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
      </respcondition>
      {% endif %}
      {% if item.type == "numerical_question" %}
      {% set answer = item.parts[-1].answer %}
      <respcondition continue="No">
        <conditionvar>
          <or>
            <varequal respident="response1">{{ answer | decimal }}</varequal>
            <and>
              <vargte respident="response1">{{ (answer - tolerance) | decimal }}</vargte>
              <varlte respident="response1">{{ (answer + tolerance) | decimal }}</varlte>
            </and>
          </or>
        </conditionvar>
        <setvar action="Set" varname="SCORE">100</setvar>
      </respcondition>
      {% else %}
      {% for part in item.parts %}
      <respcondition>
        <conditionvar><varequal respident="response_part{{ loop.index }}">{{ 1000 * loop.index + part.options.index(part.answer) }}</varequal></conditionvar>
        <setvar action="Add" varname="SCORE">{{ "%.2f" % (100 / loop.length) }}</setvar>
      </respcondition>
      {% endfor %}
      {% endif %}
    </resprocessing>
    {% if item.working.html %}
    <itemfeedback ident="general_fb"><flow_mat>{{ material(item.working.html, "html") }}</flow_mat></itemfeedback>
    {% endif %}
  </item>
  {% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
