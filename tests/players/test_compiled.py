from players.compiled import Compiled
from players.models import User


@Compiled
def pupil(pk):
    return User.objects.filter(pk=pk).select_related("school_class")


@Compiled
def joined(name):
    return User.objects.filter(given_name=name).values_list("pk", "created_at")


def test_each_call_reads_the_database_with_its_own_values(ada, emil, django_assert_num_queries):
    with django_assert_num_queries(3):
        assert [pupil(pk=each) for each in (emil.pk, 0)] == [[emil], []]
        assert pupil(pk=ada.pk)[0].school_class == ada.school_class
    ada.delete()
    assert joined(name="Ada") == joined(name="' OR ''='") == []
    assert joined(name="Emil") == [(emil.pk, emil.created_at)]
