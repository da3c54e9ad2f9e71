// LOG CONTACTS and END LOG.

#include "language/session.hpp"
#include "language/statements/families.hpp"

namespace pawl {
namespace {

using namespace dimension;

void logContacts(Session& session, const Arguments& given) {
  const Argument* other = given.option("AND_WITH");
  const ContactLog::Request request{given.place,
                                    given[0].item(),
                                    other != nullptr ? other->item() : kEverything,
                                    given.number("START_TIME").value_or(0),
                                    given.number("END_TIME").value_or(std::numeric_limits<double>::infinity()),
                                    static_cast<uint64_t>(given.number("EVERY").value_or(1))};
  if (request.subject.kind == ItemKind::Body && request.subject == request.other)
    throw Error(given.option("AND_WITH")->place(), "a body does not touch itself; name another, or leave AND_WITH out");
  if (const double start = std::max(request.start, session.state.time); request.end < start) {
    throw Error(given.option("END_TIME")->place(), "the log starts at time {}; give a later one",
                session.model.units.show(start, kTime));
  }
  if (session.isRehearsal()) return;
  ContactLog& log = session.instruments.contacts;
  if (const auto most = given.number("MAX_ROWS")) log.mostRows = static_cast<uint64_t>(*most);
  log.add(request, *session.output);
}

}  // namespace

void addContactLogStatements(std::vector<Statement>& table) {
  using namespace parameter;
  table.push_back({"LOG CONTACTS",
                   Statement::Effect::Declares,
                   {item("what", kBodies, "The bodies whose contacts are logged, later members too.")},
                   {item("AND_WITH", kBodies, "Only their contacts with these.").otherwise("ALL"),
                    number("START_TIME", kTime, kNotNegative, "The TIME at which it starts.").otherwise("now"),
                    number("END_TIME", kTime, kPositive, "The TIME at which it ends.").otherwise("never"),
                    whole("EVERY", {1, 1e15}, "Only cycles whose number is a multiple of this.").otherwise("1"),
                    whole("MAX_ROWS", {1, 1e9}, "Of the whole file. Logging ends there, with a warning.")
                        .otherwise("as before; at first 1 million")},
                   logContacts,
                   "Writes a row to contacts.csv for each contact in each cycle of later runs. It adds to what earlier "
                   "ones ask for, and changes no result."});
  table.push_back({"END LOG",
                   Statement::Effect::Declares,
                   {},
                   {},
                   [](Session& session, const Arguments&) { session.instruments.contacts.end(); },
                   "Ends every LOG CONTACTS so far."});
}

}  // namespace pawl
