workspace(name = "tensorc")

load("//third_party:repositories.bzl", "tensorc_repositories")

tensorc_repositories()
