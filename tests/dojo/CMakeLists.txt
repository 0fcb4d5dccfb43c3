ringout_test(lessons USES ringout_dojo)
