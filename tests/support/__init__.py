"""What tests share: samples, and the plain searches that the engines are held to."""
