"""A kept block reads only what it is kept by."""

from django.template import Context, Template
from django.utils import translation


def test_a_kept_block_follows_its_values_and_the_language_and_sees_nothing_else():
    page = Template("{% kept name=who %}{{ name }}{{ secret }} {{ language }}{% endkept %}")

    def drawn(language, who):
        with translation.override(language):
            return page.render(Context({"who": who, "secret": "!"}))

    assert [drawn("fr", "<A>"), drawn("fr", "B"), drawn("en", "B")] == ["&lt;A&gt; fr", "B fr", "B en"]
