// The delays of timed messages over ns-3's TCP, on a link of 100ms round trip that loses packets both ways.
// Usage: ns3 GAP_MS LOSS_PERCENT NAGLE(0|1) SECONDS. Prints the mean, median, 90th, 95th and 99th percentiles in ms.
#include <ns3/core-module.h>
#include <ns3/internet-module.h>
#include <ns3/network-module.h>
#include <ns3/point-to-point-module.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

using namespace ns3;

namespace {
constexpr uint32_t kMessageBytes = 32;
constexpr uint16_t kPort = 9;
constexpr double kWarmUpSeconds = 5;

std::vector<Time> sentAt;
std::vector<double> delays;
uint64_t receivedBytes = 0;

void Send(Ptr<Socket> socket, Time gap, Time until) {
  NS_ABORT_IF(socket->Send(Create<Packet>(kMessageBytes)) != static_cast<int>(kMessageBytes));
  sentAt.push_back(Simulator::Now());
  if (Simulator::Now() + gap < until) {
    Simulator::Schedule(gap, &Send, socket, gap, until);
  }
}

void Receive(Ptr<Socket> socket) {
  while (Ptr<Packet> packet = socket->Recv()) {
    uint64_t first = receivedBytes / kMessageBytes;
    receivedBytes += packet->GetSize();
    for (uint64_t i = first; i < receivedBytes / kMessageBytes; i++) {
      if (sentAt[i] >= Seconds(kWarmUpSeconds)) {
        delays.push_back((Simulator::Now() - sentAt[i]).GetSeconds() * 1000);
      }
    }
  }
}

void Accept(Ptr<Socket> socket, const Address&) { socket->SetRecvCallback(MakeCallback(&Receive)); }

void StartLosing(NetDeviceContainer devices, double share) {
  for (uint32_t i = 0; i < devices.GetN(); i++) {
    Ptr<RateErrorModel> loss = CreateObject<RateErrorModel>();
    loss->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
    loss->SetRate(share);
    devices.Get(i)->SetAttribute("ReceiveErrorModel", PointerValue(loss));
  }
}

// As near to Linux as ns-3's settings go.
void Configure(bool nagle) {
  Config::SetDefault("ns3::TcpL4Protocol::SocketType", TypeIdValue(TcpLinuxReno::GetTypeId()));
  Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1460));
  Config::SetDefault("ns3::TcpSocket::InitialCwnd", UintegerValue(10));
  Config::SetDefault("ns3::TcpSocket::TcpNoDelay", BooleanValue(!nagle));
  Config::SetDefault("ns3::TcpSocket::DataRetries", UintegerValue(100));
  // Linux acks small segments at once where nothing is sent in return.
  Config::SetDefault("ns3::TcpSocket::DelAckCount", UintegerValue(1));
  // Linux adds its 200ms to the round trip, while ns-3 takes a floor.
  Config::SetDefault("ns3::TcpSocketBase::MinRto", TimeValue(MilliSeconds(300)));
  Config::SetDefault("ns3::TcpSocketBase::Timestamp", BooleanValue(false));
}
}  // namespace

int main(int argc, char** argv) {
  NS_ABORT_MSG_IF(argc != 5, "usage: ns3 GAP_MS LOSS_PERCENT NAGLE SECONDS");
  Time gap = Seconds(std::stod(argv[1]) / 1000);
  Time until = Seconds(kWarmUpSeconds + std::stod(argv[4]));
  Configure(std::stoi(argv[3]) != 0);

  NodeContainer nodes(2);
  PointToPointHelper link;
  link.SetDeviceAttribute("DataRate", StringValue("10Gbps"));
  link.SetChannelAttribute("Delay", StringValue("50ms"));
  NetDeviceContainer devices = link.Install(nodes);
  InternetStackHelper().Install(nodes);
  Ipv4InterfaceContainer addresses = Ipv4AddressHelper("10.0.0.0", "255.255.255.0").Assign(devices);

  Ptr<Socket> listener = Socket::CreateSocket(nodes.Get(1), TcpSocketFactory::GetTypeId());
  listener->Bind(InetSocketAddress(Ipv4Address::GetAny(), kPort));
  listener->Listen();
  listener->SetAcceptCallback(MakeNullCallback<bool, Ptr<Socket>, const Address&>(), MakeCallback(&Accept));
  Ptr<Socket> sender = Socket::CreateSocket(nodes.Get(0), TcpSocketFactory::GetTypeId());
  Simulator::ScheduleNow([&] { sender->Connect(InetSocketAddress(addresses.GetAddress(1), kPort)); });
  Simulator::Schedule(Seconds(1), &Send, sender, gap, until);
  Simulator::Schedule(Seconds(kWarmUpSeconds), &StartLosing, devices, std::stod(argv[2]) / 100);
  Simulator::Stop(until + Minutes(5));
  Simulator::Run();
  NS_ABORT_MSG_IF(receivedBytes != sentAt.size() * kMessageBytes, "some messages never arrived");

  std::sort(delays.begin(), delays.end());
  std::printf("%.1f", std::accumulate(delays.begin(), delays.end(), 0.0) / delays.size());
  for (double share : {0.5, 0.9, 0.95, 0.99}) {
    std::printf(" %.0f", delays[static_cast<size_t>(share * delays.size())]);
  }
  std::puts("");
  Simulator::Destroy();
}
