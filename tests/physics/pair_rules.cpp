#include "physics/contact/pair_rules.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

namespace pawl {
namespace {

constexpr Item kFirst{ItemKind::Body, 0}, kSecond{ItemKind::Body, 1}, kSteel{ItemKind::Material, 0};

struct TwoBodies {
  Model model{unitSystems().front()};
  Traits first = model.defaultTraits(), second = first;

  std::optional<ContactLaw> find(BodyId a, BodyId b) const {
    Model made = model;
    made.addBody(1, first, "first");
    made.addBody(1, second, "second");
    return PairRules(made).lawOf(a, b);
  }

  bool touch() const {
    CHECK(find(0, 1).has_value() == find(1, 0).has_value());
    return find(0, 1).has_value();
  }

  LawConstants terms() const {
    const std::optional<ContactLaw> law = find(1, 0);
    if (!law) throw std::logic_error("the bodies do not touch");
    return law->terms;
  }
};

TEST_CASE_FIXTURE(TwoBodies, "bodies touch if one is active and the other is not switched off") {
  using enum InteractionMode;
  first.mode = Passive;
  CHECK(touch());
  second.mode = Passive;
  CHECK(!touch());
  first.mode = Active, second.mode = None;
  CHECK(!touch());
  model.contact.update(kSecond, kFirst, {.interacts = true});
  CHECK(touch());
  first.isFixed = second.isFixed = true;
  CHECK(!touch());
}

TEST_CASE_FIXTURE(TwoBodies, "the narrower rule wins, and of two as narrow the later") {
  model.contact.update(kFirst, kSteel, {.friction = 0.1});
  model.contact.update(kEverything, kEverything, {.friction = 0.9, .rollingFriction = 0.05});
  CHECK(terms().friction == 0.1);
  CHECK(terms().rollingFriction == 0.05);
  model.contact.update(kSteel, kSecond, {.friction = 0.2});
  CHECK(terms().friction == 0.2);
  model.contact.update(kSteel, kFirst, {.friction = 0.4});
  CHECK(terms().friction == 0.4);
}

TEST_CASE_FIXTURE(TwoBodies, "friction that is stated alone is the static friction too") {
  model.contact.defaults = {.friction = 0.5, .staticFriction = 0.8};
  CHECK(terms().staticFriction == 0.8);
  first.contact.friction = 0;
  CHECK(terms().staticFriction == 0);
  model.contact.update(kFirst, kSecond, {.friction = 0.2});
  CHECK(terms().staticFriction == 0.2);
}

}  // namespace
}  // namespace pawl
