#include "protocol/client/platform/interruption.hpp"

#include "engine/platform/windows/win32.hpp"

namespace merel::client {

Interruption::Interruption()
    : event_(platform::adopt(CreateEventW(nullptr, TRUE, FALSE, nullptr), "cannot open an event")) {}

void Interruption::request() const { SetEvent(platform::handle_of(event_)); }

int Interruption::descriptor() const { return event_.number(); }

void Interruption::sleep(std::chrono::milliseconds time) const {
    if (WaitForSingleObject(platform::handle_of(event_), static_cast<DWORD>(time.count())) == WAIT_OBJECT_0)
        throw Interrupted{};
}

}  // namespace merel::client
