"use strict";
{% include "marking/storage.js" %}

{% include "marking/marks.js" %}

{% include "marking/sheet.js" %}

{% include "marking/progress.js" %}

{% include "marking/comments.js" %}

{% include "marking/view.js" %}

{% include "marking/actions.js" %}

{% include "marking/keys.js" %}
