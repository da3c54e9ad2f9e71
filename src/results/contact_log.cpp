#include "results/contact_log.hpp"

#include <algorithm>

namespace pawl {
namespace {

constexpr std::string_view kHeading =
    "time,cycle,subject,other,x,y,z,normal_x,normal_y,normal_z,overlap,normal_force,"
    "tangential_x,tangential_y,tangential_z\n";

bool holds(const Model& model, Item item, BodyId id) {
  if (item.isSet()) return std::ranges::binary_search(model.sets[item.id].members, id);
  return item == kEverything || item.id == id;
}

/// As the second body sees it. A difference, unlike a minus sign, makes no -0.
ContactRecord reversed(const ContactRecord& c) {
  return {{c.pair.second, c.pair.first}, c.point, Vec3{} - c.normal, Vec3{} - c.force, c.overlap};
}

void addRow(std::string& rows, const Model& model, std::string_view instant, const ContactRecord& c) {
  const double pressing = dot(c.force, c.normal);
  const Vec3 across = c.force - c.normal * pressing;
  rows += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{}\n", instant, csvName(model, c.pair.first),
                      csvName(model, c.pair.second), c.point.x, c.point.y, c.point.z, c.normal.x, c.normal.y,
                      c.normal.z, c.overlap, pressing, across.x, across.y, across.z);
}

}  // namespace

void ContactLog::add(const Request& request, Output& output) {
  if (output.folder() == nullptr) return;
  if (!output.hasContacts()) output.addContacts(kHeading);
  requests_.push_back(request);
}

std::vector<Item> ContactLog::watchedItems() const {
  std::vector<Item> items;
  items.reserve(requests_.size());
  for (const Request& one : requests_) items.push_back(one.subject != kEverything ? one.subject : one.other);
  return items;
}

void ContactLog::write(const Snapshot& now, std::span<const ContactRecord> contacts, Output& output) {
  if (contacts.empty()) return;
  const Model& model = now.model;
  const auto isAsked = [&](BodyId subject, BodyId other) {
    return std::ranges::any_of(requests_, [&](const Request& one) {
      return one.isDue(now.state) && holds(model, one.subject, subject) && holds(model, one.other, other);
    });
  };
  std::vector<ContactRecord> chosen;
  for (const ContactRecord& contact : contacts) {
    const auto [older, newer] = contact.pair;
    if (isAsked(older, newer)) {
      chosen.push_back(contact);
    } else if (isAsked(newer, older)) {
      chosen.push_back(reversed(contact));
    }
  }
  if (chosen.empty()) return;
  if (rows_ + chosen.size() > mostRows) {
    output.warn("contacts", requests_.back().place,
                fmt::format("{} ends before time {}, as it would pass {} rows; log fewer bodies, give EVERY or a span "
                            "of time, or raise MAX_ROWS",
                            kContactFile, model.units.show(now.state.time, dimension::kTime), mostRows));
    end();
    return;
  }
  rows_ += chosen.size(), nextCycle_ = now.state.cycles + 1;
  const std::string instant = fmt::format("{},{}", now.state.time, now.state.cycles);
  std::string rows;
  for (const ContactRecord& contact : chosen) addRow(rows, model, instant, contact);
  output.addContacts(rows);
}

}  // namespace pawl
